//! The PNG files that pages show.

use packwright_base::Code;

use crate::{
    limits,
    parse::{decode_png, png_size},
};

/// Judged from its header alone.
pub(crate) fn excess(png: &[u8]) -> Option<String> {
    let (width, height) = png_size(png).filter(|(width, height)| *width.max(height) > limits::PAGE_PICTURE_SIDE)?;
    Some(format!("this picture is {width} by {height}, and a page's are at most {} a side", limits::PAGE_PICTURE_SIDE))
}

pub(super) fn fault(png: &[u8]) -> Option<(Code, String)> {
    let broken = || Some((Code::BrokenImage, decode_png(png).err()?));
    excess(png).map(|message| (Code::Limit, message)).or_else(broken)
}
