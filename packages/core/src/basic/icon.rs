use schemars::{Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use crate::{
    Bindable, Dynamic, Problem,
    compile::{decode, note},
    data::lenient,
    problem::quoted,
    props::common_type,
};

props! {
    /// A small symbol.
    pub struct Icon {
        /// A built-in name, or an `svgPath` on a 24 by 24 grid.
        #[serde(deserialize_with = "glyph")]
        #[schemars(schema_with = "glyph_schema")]
        pub name: Dynamic<Glyph>,
    }
}

/// What an [`Icon`] draws.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Glyph {
    /// SVG path data on a 24 by 24 grid.
    SvgPath(String),
    /// A name outside the catalog, which is drawn as a neutral mark.
    #[default]
    Unknown,
    /// A built-in icon.
    Named(IconName),
}

impl<'de> Deserialize<'de> for Glyph {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        lenient(deserializer)
    }
}

impl Bindable for Glyph {
    const EXPECTED: &'static str = "an icon's name, an `svgPath`";

    fn from_json(value: &Value) -> Option<Self> {
        let Some(name) = value.as_str() else {
            return Some(Self::SvgPath(value.get("svgPath")?.as_str()?.into()));
        };
        // Models know these icons by their Material names, such as `shopping_cart`.
        let mut words = name.split(['_', '-']);
        let mut camel = words.next().unwrap_or_default().to_owned();
        for mut letters in words.map(str::chars) {
            camel.extend(letters.next().map(|first| first.to_ascii_uppercase()));
            camel.extend(letters);
        }
        Some(decode(camel.into(), &mut Vec::new()).map_or(Self::Unknown, Self::Named))
    }
}

fn glyph<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Dynamic<Glyph>, D::Error> {
    let glyph = Dynamic::deserialize(deserializer)?;
    if let Some(name) = glyph.literal().filter(|name| Glyph::from_json(name) == Some(Glyph::Unknown)) {
        note(Problem::invalid(
            "/name",
            format!("there is no icon {}", quoted(name.as_str().unwrap_or_default())),
        ));
    }
    Ok(glyph)
}

fn glyph_schema(generator: &mut SchemaGenerator) -> Schema {
    let svg_path = json_schema!({
        "type": "object",
        "properties": { "svgPath": { "type": "string" } },
        "required": ["svgPath"],
        "additionalProperties": false,
    });
    json_schema!({ "oneOf": [generator.subschema_for::<IconName>(), svg_path, common_type("DataBinding")] })
}

keywords! {
    /// The built-in icons.
    pub enum IconName {
        AccountCircle = "accountCircle",
        Add = "add",
        ArrowBack = "arrowBack",
        ArrowForward = "arrowForward",
        AttachFile = "attachFile",
        CalendarToday = "calendarToday",
        Call = "call",
        Camera = "camera",
        Check = "check",
        Close = "close",
        Delete = "delete",
        Download = "download",
        Edit = "edit",
        Event = "event",
        Error = "error",
        FastForward = "fastForward",
        Favorite = "favorite",
        FavoriteOff = "favoriteOff",
        Folder = "folder",
        Help = "help",
        Home = "home",
        #[default] Info = "info",
        LocationOn = "locationOn",
        Lock = "lock",
        LockOpen = "lockOpen",
        Mail = "mail",
        Menu = "menu",
        MoreVert = "moreVert",
        MoreHoriz = "moreHoriz",
        NotificationsOff = "notificationsOff",
        Notifications = "notifications",
        Pause = "pause",
        Payment = "payment",
        Person = "person",
        Phone = "phone",
        Photo = "photo",
        Play = "play",
        Print = "print",
        Refresh = "refresh",
        Rewind = "rewind",
        Search = "search",
        Send = "send",
        Settings = "settings",
        Share = "share",
        ShoppingCart = "shoppingCart",
        SkipNext = "skipNext",
        SkipPrevious = "skipPrevious",
        Star = "star",
        StarHalf = "starHalf",
        StarOff = "starOff",
        Stop = "stop",
        Upload = "upload",
        Visibility = "visibility",
        VisibilityOff = "visibilityOff",
        VolumeDown = "volumeDown",
        VolumeMute = "volumeMute",
        VolumeOff = "volumeOff",
        VolumeUp = "volumeUp",
        Warning = "warning",
    }
}
