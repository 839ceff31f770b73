//! One analysis beside another, and the file in which a project goes to a reviewer.
//!
//! ```text
//! project -> draft -> file -> project with a review -> verification
//!                                                 \--> comparison
//! ```

pub mod comparison;
pub mod differences;
pub mod draft;
pub mod file;
pub mod measures;
pub mod verification;
