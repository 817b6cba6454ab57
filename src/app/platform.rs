//! What kind of front end the app is behind. A few actions and words differ.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Platform {
    #[default]
    Desktop,
    /// A web page, with a keyboard and a mouse.
    #[cfg_attr(not(target_family = "wasm"), allow(dead_code))]
    Browser,
    /// A web page on a phone or a tablet.
    #[cfg_attr(not(target_family = "wasm"), allow(dead_code))]
    TouchScreen,
}

impl Platform {
    /// A page cannot quit, has no folders, and may be closed without notice.
    pub fn is_web(self) -> bool {
        self != Self::Desktop
    }
}
