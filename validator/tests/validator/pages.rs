//! Pages that would hang or crash Tera or the page engine, under the caps of [`crate::limits`].

use packwright_loader::limits::*;

use crate::{limits::expect, pack::Pack};

fn each(count: usize, text: impl Fn(usize) -> String) -> String {
    (0..count).map(text).collect()
}

#[track_caller]
fn expect_refusals<const N: usize>(file: &str, code: &str, texts: [String; N]) {
    for text in texts {
        println!("{text:.100}");
        let page = "<link rel=stylesheet href=a.css>";
        expect(&Pack::new("").with("pages/b.html", page).with("pages/a.css", "").with(file, text), code, 1);
    }
}

#[test]
fn templates_that_run_away() {
    let looped = |body: &str| format!("{{% set_global s = 'ab' %}}{{% for n in range(end=99) %}}{body}{{% endfor %}}");
    let doubling =
        |n| format!("{{% component c{n}() %}}{}{{% endcomponent %}}", format!("{{{{ <c{} /> }}}}", n + 1).repeat(9));
    expect_refusals(
        "pages/a.html",
        "limit",
        [
            "{% for n in range(end=9000) %}".repeat(4) + &"{% endfor %}".repeat(4),
            format!("{{% set s = '{}' %}}", "x".repeat(9000))
                + &"{% for n in s %}".repeat(3)
                + &"{% endfor %}".repeat(3),
            looped("{% set_global s = [s, s] %}"),
            looped("{% set_global s = [...[s], ...[s ~ s]] | str %}"),
            looped("{% set_global s %}{{ s }}{{ s }}{% endset %}"),
            looped("{% if false %}{% elif s ~ s %}{% set_global s = s ~ s %}{% endif %}"),
            format!("{{{{ 'ab'{} }}}}", " | split(pat='') | str".repeat(40)),
            each(14, doubling) + "{% component c14() %}{% endcomponent %}{{ <c0 /> }}",
            format!("{{% for n in range(end=9000) %}}{}{{% endfor %}}", "x".repeat(9000)),
            format!("{{% if false %}}{}{{% endif %}}", "{% elif false %}".repeat(4000)),
            "{{ 1 }}".repeat(100_000),
        ],
    );
    expect_refusals(
        "pages/a.html",
        "template",
        [
            format!("{{{{ {}1 }}}}", "(".repeat(100_000)),
            format!("{{{{ 1{} }}}}", " + 1".repeat(100_000)),
            format!("{{{{ a{} }}}}", ".a".repeat(100_000)),
            format!("{{{{ a{} }}}}", " a".repeat(500_000)),
            format!("{{% set a = {} %}}", "{'a': ".repeat(100_000)),
        ],
    );
}

#[test]
fn files_that_include_each_other_without_end() {
    let chain = |count: usize, repeats: usize| {
        let include = |n: usize| format!("{{% include '{}.html' %}}", n + 1).repeat(repeats);
        (0..count)
            .fold(Pack::new(""), |pack, n| pack.with(&format!("pages/{n}.html"), include(n)))
            .with(&format!("pages/{count}.html"), "")
    };
    expect(&chain(PAGE_TEMPLATE_DEPTH - 1, 1), "limit", 0);
    expect(&chain(PAGE_TEMPLATE_DEPTH, 1), "limit", 1);
    expect(&chain(8, 9), "limit", 1);
    let base = "{% block a %}{% block b %}{% endblock %}{% endblock %}";
    let child = "{% extends 'a.html' %}{% block b %}{% block a %}{{ super() }}{% endblock %}{% endblock %}";
    expect(&Pack::new("").with("pages/a.html", base).with("pages/b.html", child), "limit", 1);
}

#[test]
fn many_pages_that_are_each_within_the_limits() {
    let page = format!("<container id=a><slot slot-index=0 repeat=1000 class={}>", "x".repeat(2000));
    expect(&(0..1000).fold(Pack::new(""), |pack, n| pack.with(&format!("pages/{n}.html"), &page)), "limit", 1);
}

#[test]
fn markup_that_grows_in_the_parser() {
    expect_refusals(
        "pages/a.html",
        "limit",
        [
            "<span><div></span></div>".repeat(1000),
            "<span><p></span>".repeat(1000),
            each(1000, |n| format!("<p><u a={n}></p>")),
            format!("<p>{}{}", each(40, |n| format!("<u a={n}>")), "<div>a</div>".repeat(1000)),
            "<br>".repeat(PAGE_ELEMENTS + 1),
            "</p>".repeat(PAGE_ELEMENTS + 1),
            format!("<p {}>", each(100_000, |n| format!("a{n} "))),
            "x".repeat(PAGE_BYTES + 1),
            "<table><tr><td colspan=60000>".into(),
        ],
    );
}

#[test]
fn styles_that_grow_in_the_page_engine() {
    let variables = |count, uses| {
        format!("* {{ {} }}", each(count, |n| format!("--a{}: {};", n + 1, format!("var(--a{n}) ").repeat(uses))))
    };
    expect_refusals(
        "pages/a.css",
        "limit",
        [
            variables(10_000, 1),
            variables(14, 2),
            format!("p {{ width: {} }}", "calc(".repeat(50_000)),
            "p {".repeat(50_000),
            format!("div {{ {} }}", "& &, & > & {".repeat(14) + &"}".repeat(14)),
            "p + ".repeat(8000) + "p { }",
            format!("p {{ box-shadow: {} 0 0 red }}", "0 0 9px red,".repeat(100)),
            "p { width: 1e8px; border: 1px dotted red }".into(),
            "p { grid-template-rows: repeat(10000, 1px) }".into(),
            "p { }".repeat(STYLE_BYTES),
            "@import '/packwright/theme.css';".repeat(STYLE_SHEETS),
        ],
    );
}

#[test]
fn drawings_and_pictures_that_cannot_be_painted() {
    let svg = |inside: String| format!("<svg xmlns='http://www.w3.org/2000/svg'>{inside}</svg>");
    expect_refusals(
        "pages/a.svg",
        "limit",
        [
            svg("<g>".repeat(10_000) + &"</g>".repeat(10_000)),
            svg("<g/>".repeat(100_000)),
            svg(each(3, |n| format!("<clipPath id='a{n}' clip-path='url(#a{})'/>", (n + 1) % 3))),
            svg(each(2, |n| format!("<linearGradient id='a{n}' href='#a{}'/>", 1 - n))),
            svg("<circle r='1e30'/>".into()),
            svg("<path d='M0 0H9999' style='stroke-dasharray: 0.0001'/>".into()),
            svg(each(20, |n| format!("<g id='a{}'><use href='#a{n}'/><use href='#a{n}'/></g>", n + 1))),
        ],
    );
    let side = (PAGE_PICTURE_SIDE + 1).to_be_bytes();
    let header = [b"\x89PNG\r\n\x1a\n\0\0\0\x0dIHDR", &side[..], &side, b"\x08\x06\0\0\0"].concat();
    expect(&Pack::new("").with("pages/a.png", header), "limit", 1);
}
