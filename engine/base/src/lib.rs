//! The vocabulary that every other crate shares: ids, diagnostics and the bounded codec.
//!
//! ```
//! let id = packwright_base::Id::new("core", "copper_ingot");
//! assert_eq!((id.as_str(), id.title().as_str()), ("core:copper_ingot", "Copper Ingot"));
//! ```

pub mod codec;
mod diagnostic;
mod id;
mod suggestion;
mod text;

pub use diagnostic::{Code, Diagnostic, Severity};
pub use id::{Id, is_name, is_namespace, title_case};
pub use suggestion::{closest, did_you_mean};
pub use text::{Place, SourceText};
