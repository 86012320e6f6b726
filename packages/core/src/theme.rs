use std::fmt;

/// How an agent presents itself on a surface.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Theme {
    /// The agent's accent colour.
    pub primary_color: Option<Color>,
    /// The address of the agent's icon.
    pub icon_url: Option<String>,
    /// The agent's name.
    pub agent_display_name: Option<String>,
}

/// An sRGB colour. It displays as `#rrggbb`, so none of the agent's own text reaches a style.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Color([u8; 3]);

impl Color {
    /// Reads `#rgb` or `#rrggbb`.
    pub(crate) fn from_hex(text: &str) -> Option<Self> {
        let digits = text.trim().strip_prefix('#')?.chars().map(|digit| Some(digit.to_digit(16)? as u8));
        match *digits.collect::<Option<Vec<u8>>>()? {
            [r, g, b] => Some(Self([r * 17, g * 17, b * 17])),
            [r, r2, g, g2, b, b2] => Some(Self([r * 16 + r2, g * 16 + g2, b * 16 + b2])),
            _ => None,
        }
    }

    /// Black or white, whichever has more contrast with this colour.
    pub fn readable_text(self) -> Self {
        let linear = |channel: u8| match f64::from(channel) / 255.0 {
            low @ ..=0.04045 => low / 12.92,
            high => ((high + 0.055) / 1.055).powf(2.4),
        };
        let [r, g, b] = self.0.map(linear);
        let luminance = 0.2126 * r + 0.7152 * g + 0.0722 * b;
        let (against_black, against_white) = ((luminance + 0.05) / 0.05, 1.05 / (luminance + 0.05));
        Self([if against_black > against_white { 0 } else { 255 }; 3])
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [r, g, b] = self.0;
        write!(f, "#{r:02x}{g:02x}{b:02x}")
    }
}
