use crate::{Dynamic, Url};

props! {
    /// Text, with simple Markdown.
    pub struct Text {
        /// What it says.
        pub text: Dynamic<String>,
        /// How prominent it is.
        #[serde(default)]
        pub variant: TextVariant,
    }

    /// A picture.
    pub struct Image {
        /// Its address.
        pub url: Url,
        /// What it shows, for those who cannot see it.
        pub description: Option<Dynamic<String>>,
        /// How it fills its box.
        #[schemars(extend("default" = "fill"))]
        pub fit: Option<ImageFit>,
        /// Its size and shape.
        #[serde(default)]
        pub variant: ImageVariant,
    }

    /// A video with controls.
    pub struct Video {
        /// Its address.
        pub url: Url,
        /// A picture to show before it plays.
        pub poster_url: Option<Url>,
    }

    /// A sound with controls.
    pub struct AudioPlayer {
        /// Its address.
        pub url: Url,
        /// Its title or a summary.
        pub description: Option<Dynamic<String>>,
    }
}

keywords! {
    /// How prominent a [`Text`] is.
    pub enum TextVariant {
        H1 = "h1",
        H2 = "h2",
        H3 = "h3",
        H4 = "h4",
        H5 = "h5",
        Caption = "caption",
        #[default] Body = "body",
    }

    /// How an [`Image`] fills its box.
    pub enum ImageFit {
        Contain = "contain",
        Cover = "cover",
        #[default] Fill = "fill",
        None = "none",
        ScaleDown = "scaleDown",
    }

    /// The size and shape of an [`Image`].
    pub enum ImageVariant {
        Icon = "icon",
        Avatar = "avatar",
        SmallFeature = "smallFeature",
        #[default] MediumFeature = "mediumFeature",
        LargeFeature = "largeFeature",
        Header = "header",
    }
}
