use crate::{Locale, locale::NumberStyle};

keywords! {
    /// How a number reads. `percent` shows 0.25 as 25%.
    pub enum NumberFormat {
        #[default]
        Number = "number",
        Currency = "currency",
        Percent = "percent",
    }
}

impl NumberFormat {
    /// `value` in the user's language. Naming a `currency` makes a plain number an amount of it.
    ///
    /// ```
    /// use dioxus_a2ui_core::{Locale, extended::NumberFormat};
    ///
    /// assert_eq!(NumberFormat::Percent.write(0.255, None, None, &Locale::default()), "25.5%");
    /// assert_eq!(NumberFormat::Number.write(1200.0, Some(0), Some("EUR"), &Locale::default()), "€1,200");
    /// ```
    pub fn write(self, value: f64, decimals: Option<u8>, currency: Option<&str>, locale: &Locale) -> String {
        let (value, currency, sign) = match self {
            Self::Number => (value, currency, ""),
            Self::Currency => (value, currency.or(Some("USD")), ""),
            Self::Percent => ((value * 100.0).clamp(f64::MIN, f64::MAX), None, "%"),
        };
        // Written out, these would be hundreds of digits, or only zeros.
        if value.abs() >= 1e15
            || (value != 0.0 && value.abs() < 1e-3 && decimals.is_none() && currency.is_none())
        {
            let rounded: f64 = format!("{value:.3e}").parse().unwrap_or(value);
            return format!("{:e}{sign}", if rounded.is_finite() { rounded } else { value });
        }
        let decimals = decimals.or(currency.map(|_| 2));
        locale.number(value, NumberStyle::new(decimals.map(f64::from), None), currency) + sign
    }
}

impl Locale {
    /// ISO 8601 text by a TR35 pattern, as `formatDate` writes it, unless it is no date.
    pub fn format_date(&self, iso: &str, pattern: &str) -> Option<String> {
        self.date(iso, pattern)
    }
}
