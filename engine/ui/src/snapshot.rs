//! A page as it stands, for a browser to lay out too.

use std::fmt::Write;

use blitz_dom::NodeId;
use packwright_content::Target;

use crate::{Page, page::tag_of};

const VOID: [&str; 6] = ["br", "hr", "img", "input", "link", "meta"];

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;")
}

impl Page {
    /// HTML with its rows and values written in. Each element that is displayed and not transformed has its left, top,
    /// right and bottom here as `data-area`, in GUI pixels.
    pub fn snapshot(&self) -> String {
        let mut html = String::from("<!DOCTYPE html>");
        self.document.root_node().children.iter().for_each(|node| self.write_node(*node, &mut html));
        html
    }

    fn write_node(&self, id: NodeId, html: &mut String) {
        let node = &self.document.tree()[id];
        if !node.is_element() {
            let is_raw = self.lineage(id).any(|it| tag_of(it) == "style");
            return html
                .extend(node.text_data().map(|it| if is_raw { it.content.clone() } else { escaped(&it.content) }));
        }
        let mut style = self.attribute(id, "style").unwrap_or_default().to_owned();
        for (target, value) in self.elements.values.get(&id).into_iter().flatten() {
            if let Target::Property(name) = target {
                _ = write!(style, ";{name}:{value}");
            }
        }
        _ = write!(html, "<{} style=\"{}\"", tag_of(node), escaped(&style));
        for attribute in node.attrs().into_iter().flatten().filter(|it| &*it.name.local != "style") {
            _ = write!(html, " {}=\"{}\"", attribute.name.local, escaped(&attribute.value));
        }
        if let Some(area) = self.area(id).filter(|_| self.boxes_of(id).iter().all(|(it, _)| it.transform().is_none())) {
            let [min, max] = [area.min, area.max].map(|it| it / self.viewport.scale());
            _ = write!(html, " data-area=\"{} {} {} {}\"", min.x, min.y, max.x, max.y);
        }
        html.push('>');
        node.children.iter().for_each(|child| self.write_node(*child, html));
        html.extend((!VOID.contains(&tag_of(node))).then(|| format!("</{}>", tag_of(node))));
    }
}
