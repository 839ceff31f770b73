//! Names that tell things apart.

/// `wish` or, if that is taken, the first of `numbered(2)`, `numbered(3)` and so on that is not.
pub fn free_name<T>(wish: T, numbered: impl Fn(u32) -> T, is_taken: impl Fn(&T) -> bool) -> T {
    let mut names = std::iter::once(wish).chain((2..).map(numbered));
    names.find(|name| !is_taken(name)).expect("the numbers do not run out")
}
