//! What pages' files come to.

use std::sync::Arc;

use packwright_content::{Generation, PageOverrides};
use packwright_loader::{Loader, override_pages};

use crate::fixture::{files, generation, load, sources};

fn page<'a>(generation: &'a Generation, path: &str) -> &'a str {
    str::from_utf8(&generation.pages[path]).unwrap()
}

#[test]
fn the_budget_changes_nothing_that_tera_renders() {
    let base = "a {% block x %} b {% block y %}c{% endblock y %}{% endblock %} {#- gone -#} d";
    for text in [
        "{% extends '/p/base.html' %}\n{% block y -%} [{{ super() }}] {%- endblock %}\n",
        "{% for n in range(start=9, end=0, step_by=-4) -%} {{ n }}{% if not loop.last %}, {% endif %} {%- endfor %}",
        "{ {{- '<&>' }} {{ '<hr>' | safe }} { {#- c #} {% raw -%} {{ 1 }} {%- endraw %} {{ 1.5 + 2 }} {{ \"}}\\\"\" }}",
        "{% set s %} a {{ 1 }} {% endset %}{{ s | length }}{% filter upper | trim %} b {% endfilter %}",
        "{% component ui.card(n=1) %}<p>{{ n }}{{ body | default(value='') }}</p>{% endcomponent %}\
         {{ <ui.card n={2} /> }}{% <ui.card> %} x {% </ui.card> %}",
        "{% set m = {'a': [1, 2]} %}{% if m.a[0] < m.a[1] and (m.b is not defined) %}y{% elif m %}n{% endif %}",
        "{% for n in [] %}{% else %}none{% endfor %}{% for n in [1, 2] %}{{ n }}{% break %}{% endfor %}",
        "{{ [1, 2] | join(sep='-') | replace(from='-', to='+') }}{% include '/p/base.html' %}",
    ] {
        let mut tera = tera::Tera::default();
        tera.add_raw_templates([("/p/base.html", format!("{base}\n")), ("a.html", format!("{}\n", text.trim_end()))])
            .unwrap();
        let loaded = generation(&format!("--- p/pages/base.html\n{base}\n--- p/pages/a.html\n{text}"));
        assert_eq!(page(&loaded, "/p/a.html"), tera.render("a.html", &tera::Context::new()).unwrap());
    }
}

#[test]
fn an_override_of_a_part_reaches_written_and_generated_pages() {
    let loaded = generation(
        "[machine.m]\n--- p/pages/a.html\n{% extends '/packwright/station.html' %}\n\
         --- p/overrides/packwright/pages/player_inventory.html\n<p>Mine</p>",
    );
    assert!(page(&loaded, "/p/a.html").contains("<p>Mine</p>"));
    assert!(page(&loaded, &loaded.screens[loaded.screens.find("p:m").unwrap()].page).contains("<p>Mine</p>"));
}

#[test]
fn a_reload_renders_only_the_pages_whose_files_changed() {
    let pack = |item: &str, part: &str| {
        let pages = "--- p/pages/a.html\n{% include 'part.html' %}\n--- p/pages/b.html\n{{ 1 }}";
        sources(&files(&format!("[item.{item}]\n{pages}\n--- p/pages/part.html\n{part}")))
    };
    let mut loader = Loader::default();
    let [first, second] = [pack("x", "old"), pack("y", "new")].map(|it| loader.load(&it).generation.unwrap());
    assert!(Arc::ptr_eq(&first.pages["/p/b.html"], &second.pages["/p/b.html"]));
    assert_eq!(page(&second, "/p/a.html").trim(), "new");
}

#[test]
fn no_mangled_page_or_style_sheet_panics_the_loader() {
    const SCRAPS: &str = "{% %} {{ }} {# #} - { } ( ) [ ] < > / \" ' \\ ; : | ~ . , & é <svg> </svg> <style> /* url( var(--a) \
        {%endfor%} {%endblock%} {%else%} {%raw%} {%set\ta%} super() <!-- @import &#x41; ? ... @ =";
    let cases = [include_str!("fixtures/page_templates.txt"), include_str!("fixtures/page_files.txt")].concat();
    let cases = cases.split("=== ").skip(1).filter(|case| !case.starts_with("runaway"));
    let bare =
        |case: &str| Vec::from_iter(case.lines().skip(1).map(|line| line.split("#~").next().unwrap())).join("\n");
    let (cases, scraps) = (Vec::from_iter(cases.map(|case| files(&bare(case)))), Vec::from_iter(SCRAPS.split(' ')));
    let (sound, mut random) =
        (generation("--- p/pages/a.html\n<link href=a.css>\n--- p/pages/a.css\np {}"), fastrand::Rng::with_seed(8));
    for _ in 0..600 {
        let mut mangled = random.choice(&cases).unwrap().clone();
        let mut overrides = Vec::new();
        for (path, bytes) in mangled.iter_mut().filter(|(path, _)| path.contains("/pages/")) {
            for _ in 0..random.usize(..4) {
                let start = random.usize(..=bytes.len());
                let end = if random.u8(..20) == 0 { bytes.len() } else { bytes.len().min(start + random.usize(..6)) };
                bytes.splice(start..end, random.choice(&scraps).unwrap().bytes());
            }
            overrides.push((path.replace("/pages/", "/"), bytes.clone()));
        }
        let outcome = load(&mangled);
        assert_eq!(outcome.generation.is_none(), outcome.diagnostics.iter().any(|it| it.is_error()));
        outcome.diagnostics.iter().for_each(|it| drop(it.annotated()));
        let PageOverrides { files, undrawn, .. } = override_pages(&sound, &overrides);
        assert!(undrawn.keys().all(|page| !files.contains_key(page)));
    }
}
