/// What to ask the user before an action goes on. The renderer supplies any words that are missing.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Question {
    /// Its heading.
    pub title: Option<String>,
    /// What the action will do.
    pub message: Option<String>,
    /// The label of the button that agrees.
    pub confirm_label: Option<String>,
    /// The label of the button that does not.
    pub cancel_label: Option<String>,
}
