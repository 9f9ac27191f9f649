//! From `new --mod` to a passing test.

use crate::{edit, run, write};

#[test]
fn a_new_mod_is_built_checked_tested_and_rebuilt() {
    let folder = tempfile::tempdir().unwrap();
    let pack = folder.path().join("thrifty");
    let source = pack.join("mods/thrift/lib.rs");
    let build = |exit_code| run(exit_code, &[&"mod", &"build", &pack]);
    let check = |exit_code| run(exit_code, &[&"mod", &"build", &"--check", &pack]);
    let assert_stale = || assert!(check(1).1.contains("the mod \"thrift\" is not built from its present source"));

    assert!(run(0, &[&"new", &"--mod", &pack]).0.contains("packwright mod build"));
    assert_stale();
    assert!(build(0).0.ends_with("registers bonus\n"));
    assert_eq!(check(0).0, "mods/thrift: up to date\n");
    assert!(run(0, &[&"validate", &pack]).0.starts_with("0 errors, 0 warnings"));
    assert!(run(0, &[&"test", &pack]).0.ends_with("2 passed, 0 failed\n"));

    let module = std::fs::read(pack.join("mods/thrift.wasm")).unwrap();
    edit(&source, "runs % 2 == 0", "no_such_name");
    assert_stale();
    assert!(build(1).1.contains("the mod \"thrift\" does not compile"));
    assert_eq!(std::fs::read(pack.join("mods/thrift.wasm")).unwrap(), module);

    edit(&source, "no_such_name", "{ assert!(runs < 2, \"worn out\"); false }");
    build(0);
    check(0);
    let (out, errors) = run(1, &[&"test", &pack]);
    let report = out + &errors;
    assert!(report.contains("the mod \"thrifty:thrift\"") && report.contains("it panicked: worn out"), "{report}");
}

#[test]
fn a_file_that_is_not_wasm_gets_no_declarations() {
    let folder = tempfile::tempdir().unwrap();
    write(folder.path().join("mods/odd.wasm"), "<html>Not found</html>");
    let (_, errors) = run(1, &[&"mod", &"build", &folder.path()]);
    assert!(errors.starts_with("error: the mod \"odd\" is refused: it is not a usable wasm module"), "{errors}");
    assert!(!folder.path().join("mods/odd.toml").exists());
}

#[test]
fn packs_whose_mods_have_one_name_each_get_their_own_module() {
    let folder = tempfile::tempdir().unwrap();
    let [a, b] = ["a", "b"].map(|name| folder.path().join(name));
    [&a, &b].into_iter().for_each(|pack| _ = run(0, &[&"new", &"--mod", pack]));
    edit(b.join("mods/thrift/lib.rs"), "\"bonus\"", "\"other\"");
    for (pack, key) in [(&a, "bonus"), (&b, "other"), (&a, "bonus")] {
        assert!(run(0, &[&"mod", &"build", pack]).0.ends_with(&format!("registers {key}\n")), "{key}");
    }
}
