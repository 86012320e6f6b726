use dioxus::prelude::*;
use icondata_lu as lucide;

use crate::{
    Cx,
    basic::{Glyph, Icon, IconName},
};

pub(super) fn icon(props: &Icon, cx: Cx) -> Element {
    let glyph = cx.get(&props.name);
    let mut label = cx.accessibility();
    // An icon is often all that a Button shows, so it is named even if the agent did not name it.
    if let (Glyph::Named(name), true) = (&glyph, label.is_empty()) {
        label.push(Attribute::new("aria-label", cx.word(&spoken(*name)), None, false));
    }
    let is_directional =
        matches!(glyph, Glyph::Named(IconName::ArrowBack | IconName::ArrowForward | IconName::Send));
    let picture = match glyph {
        Glyph::Named(name) => named_icon(name),
        Glyph::Unknown => outline(lucide::LuCircleDashed),
        Glyph::SvgPath(path) => rsx! {
            svg { view_box: "0 0 24 24", fill: "currentColor", "aria-hidden": "true", path { d: path } }
        },
    };
    rsx! { span { class: if is_directional { "a2ui-icon a2ui-directional" } else { "a2ui-icon" }, role: (!label.is_empty()).then_some("img"), ..label, {picture} } }
}

pub(crate) fn named_icon(name: IconName) -> Element {
    outline(shapes(name))
}

pub(super) fn outline(icon: icondata_core::Icon) -> Element {
    rsx! {
        svg {
            view_box: "0 0 24 24",
            fill: "none",
            stroke: "currentColor",
            stroke_width: "2",
            stroke_linecap: "round",
            stroke_linejoin: "round",
            "aria-hidden": "true",
            // A constant of the icon crate. No text of an agent's gets here.
            dangerous_inner_html: icon.data,
        }
    }
}

/// `skipNext` as "skip next".
fn spoken(name: IconName) -> String {
    let letters = name.as_str().chars();
    letters
        .flat_map(|letter| letter.is_uppercase().then_some(' ').into_iter().chain(letter.to_lowercase()))
        .collect()
}

fn shapes(name: IconName) -> icondata_core::Icon {
    match name {
        IconName::AccountCircle => lucide::LuCircleUser,
        IconName::Add => lucide::LuPlus,
        IconName::ArrowBack => lucide::LuArrowLeft,
        IconName::ArrowForward => lucide::LuArrowRight,
        IconName::AttachFile => lucide::LuPaperclip,
        IconName::CalendarToday => lucide::LuCalendar,
        IconName::Call => lucide::LuPhoneCall,
        IconName::Camera => lucide::LuCamera,
        IconName::Check => lucide::LuCheck,
        IconName::Close => lucide::LuX,
        IconName::Delete => lucide::LuTrash2,
        IconName::Download => lucide::LuDownload,
        IconName::Edit => lucide::LuPencil,
        IconName::Event => lucide::LuCalendarDays,
        IconName::Error => lucide::LuCircleAlert,
        IconName::FastForward => lucide::LuFastForward,
        IconName::Favorite => lucide::LuHeart,
        IconName::FavoriteOff => lucide::LuHeartOff,
        IconName::Folder => lucide::LuFolder,
        IconName::Help => lucide::LuCircleHelp,
        IconName::Home => lucide::LuHouse,
        IconName::Info => lucide::LuInfo,
        IconName::LocationOn => lucide::LuMapPin,
        IconName::Lock => lucide::LuLock,
        IconName::LockOpen => lucide::LuLockOpen,
        IconName::Mail => lucide::LuMail,
        IconName::Menu => lucide::LuMenu,
        IconName::MoreVert => lucide::LuEllipsisVertical,
        IconName::MoreHoriz => lucide::LuEllipsis,
        IconName::NotificationsOff => lucide::LuBellOff,
        IconName::Notifications => lucide::LuBell,
        IconName::Pause => lucide::LuPause,
        IconName::Payment => lucide::LuCreditCard,
        IconName::Person => lucide::LuUser,
        IconName::Phone => lucide::LuPhone,
        IconName::Photo => lucide::LuImage,
        IconName::Play => lucide::LuPlay,
        IconName::Print => lucide::LuPrinter,
        IconName::Refresh => lucide::LuRefreshCw,
        IconName::Rewind => lucide::LuRewind,
        IconName::Search => lucide::LuSearch,
        IconName::Send => lucide::LuSendHorizontal,
        IconName::Settings => lucide::LuSettings,
        IconName::Share => lucide::LuShare2,
        IconName::ShoppingCart => lucide::LuShoppingCart,
        IconName::SkipNext => lucide::LuSkipForward,
        IconName::SkipPrevious => lucide::LuSkipBack,
        IconName::Star => lucide::LuStar,
        IconName::StarHalf => lucide::LuStarHalf,
        IconName::StarOff => lucide::LuStarOff,
        IconName::Stop => lucide::LuSquare,
        IconName::Upload => lucide::LuUpload,
        IconName::Visibility => lucide::LuEye,
        IconName::VisibilityOff => lucide::LuEyeOff,
        IconName::VolumeDown => lucide::LuVolume1,
        IconName::VolumeMute => lucide::LuVolume,
        IconName::VolumeOff => lucide::LuVolumeOff,
        IconName::VolumeUp => lucide::LuVolume2,
        IconName::Warning => lucide::LuTriangleAlert,
    }
}
