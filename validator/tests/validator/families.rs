//! Templates and families that would run away. Each is one error, at once.

use crate::pack::Pack;

#[track_caller]
fn expect_refusal(content: &str, codes: &[&str]) {
    let errors = Pack::new(content).quick_refusal("p");
    let is_expected = |error: &serde_json::Value| codes.iter().any(|code| error["code"] == *code);
    assert!(errors.len() == 1 && is_expected(&errors[0]), "{content:.300}\n{:#?}", &errors[..errors.len().min(3)]);
    assert_eq!(errors[0]["file"], "p/content/main.toml");
}

fn list(name: &str, rows: usize) -> String {
    format!("[list.{name}]\nvalues = {:?}\n", (0..rows).collect::<Vec<_>>())
}

#[test]
fn a_runaway_template_is_refused() {
    let doubling = format!("{{% set s = 'aaaaaaaa' %}}{}{{{{ s }}}}", "{% set s = s ~ s %}".repeat(40));
    let replacing = format!("{{{{ 'a'{} }}}}", " | replace(from='a', to='aaaaaaaaaaaaaaaa')".repeat(12));
    let joining = format!("{{{{ 'aaaaaaaa'{} }}}}", " | split(pat='') | join(sep='aaaaaaaaaaaaaaaa')".repeat(12));
    let rows = format!("{:?}", (0..30).collect::<Vec<_>>());
    let nested = (0..5).fold("1".to_owned(), |inner, n| format!("[{inner} for x{n} in {rows}]"));
    for template in [
        "{% for a in range(end=99999) %}{% for b in range(end=99999) %}x{% endfor %}{% endfor %}",
        "{{ range(end=4000000000) | length }}",
        "{{ [[b for b in range(end=99999)] for a in range(end=99999)] | length }}",
        &format!("{{{{ {nested} | length }}}}"),
        "{{ 9 ** (9 ** 9) }}",
        "{{ 99999999 ** 99999999 }}",
        "{{ 'a' * 4000000000 }}",
        "{{ 'a' | indent(width=4000000000, first=true) }}",
        "{% component a() %}{{ <a/> }}{{ <a/> }}{% endcomponent %}{{ <a/> }}",
        &doubling,
        &replacing,
        &joining,
        &format!("{{{{ {}1{} }}}}", "(".repeat(400), ")".repeat(400)),
        &format!("{{{{ {}1 }}}}", "1 + ".repeat(100_000)),
    ] {
        let family = format!("[item.'a_{{{{ n }}}}']\neach = {{ n = [1] }}\nmodel = \"{template}\"");
        expect_refusal(&family, &["limit", "template"]);
    }
}

#[test]
fn over_100_000_members_of_one_family_are_refused() {
    expect_refusal(&(list("rows", 100_001) + "[item.'a_{{ n }}']\neach = { n = 'rows' }"), &["limit"]);
    // 1000 to the power of 8 is more than 64 bits hold.
    let variables: String = (0..8).map(|n| format!("each.v{n} = 'rows'\n")).collect();
    expect_refusal(&(list("rows", 1000) + "[item.'a_{{ v0 }}']\n" + &variables), &["limit"]);
}

#[test]
fn a_million_definitions_through_families_are_refused() {
    let family = |n| format!("[item.'a{n}_{{{{ x }}}}_{{{{ y }}}}']\neach = {{ x = 'rows', y = 'rows' }}\n");
    for count in [12, 2000] {
        expect_refusal(&(list("rows", 300) + &(0..count).map(family).collect::<String>()), &["limit"]);
    }
}

#[test]
fn a_large_member_many_times_over_is_refused() {
    let tints = "'#ffffff', ".repeat(10_000);
    let family = format!("[item.'a_{{{{ x }}}}_{{{{ y }}}}']\neach = {{ x = 'rows', y = 'rows' }}\ntints = [{tints}]");
    expect_refusal(&(list("rows", 300) + &family), &["limit"]);
}
