use crate::{Child, Children, Dynamic};

props! {
    /// Children side by side.
    pub struct Row {
        /// What it holds.
        pub children: Children,
        /// How they spread from side to side.
        #[serde(default)]
        pub justify: Justify,
        /// How they line up from top to bottom.
        #[serde(default)]
        pub align: Align,
    }

    /// Children one above another.
    pub struct Column {
        /// What it holds.
        pub children: Children,
        /// How they spread from top to bottom.
        #[serde(default)]
        pub justify: Justify,
        /// How they line up from side to side.
        #[serde(default)]
        pub align: Align,
    }

    /// A list of like items, which scrolls if it is horizontal.
    pub struct List {
        /// Its items.
        pub children: Children,
        /// Which way it runs.
        #[serde(default)]
        pub direction: Direction,
        /// How items line up across that direction.
        #[serde(default)]
        pub align: Align,
        /// Whether items get numbers or bullets.
        #[serde(default)]
        pub list_style: ListStyle,
    }

    /// A box around one child.
    pub struct Card {
        /// What it holds. Use a Column for several things.
        pub child: Child,
    }

    /// Panels of which one shows at a time.
    pub struct Tabs {
        /// The panels, in order.
        #[schemars(length(min = 1))]
        pub tabs: Vec<Tab>,
    }

    /// One panel of Tabs.
    #[schemars(inline)]
    pub struct Tab {
        /// The text on its tab.
        pub title: Dynamic<String>,
        /// What it shows.
        pub child: Child,
    }

    /// A dialog that opens over the page.
    pub struct Modal {
        /// What the user activates to open it, usually a Button.
        pub trigger: Child,
        /// What the dialog shows.
        pub content: Child,
    }

    /// A separating line.
    pub struct Divider {
        /// Which way it runs.
        #[serde(default)]
        pub axis: Axis,
    }
}

keywords! {
    /// How children spread along a [`Row`] or [`Column`].
    pub enum Justify {
        #[default] Start = "start",
        Center = "center",
        End = "end",
        SpaceBetween = "spaceBetween",
        SpaceAround = "spaceAround",
        SpaceEvenly = "spaceEvenly",
        Stretch = "stretch",
    }

    /// How children line up across their container.
    pub enum Align {
        Start = "start",
        Center = "center",
        End = "end",
        #[default] Stretch = "stretch",
    }

    /// Which way a [`List`] runs.
    pub enum Direction {
        #[default] Vertical = "vertical",
        Horizontal = "horizontal",
    }

    /// What marks the items of a [`List`].
    pub enum ListStyle {
        Ordered = "ordered",
        Unordered = "unordered",
        #[default] None = "none",
    }

    /// Which way a [`Divider`] runs.
    pub enum Axis {
        #[default] Horizontal = "horizontal",
        Vertical = "vertical",
    }
}
