use glam::IVec3;
use packwright_content::StateId;
use packwright_mesh::{Baked, Mesh, Plan, naive, select};
use packwright_world::Section;

use crate::pack::{Loaded, Pack, amid, model};

/// The models `quads_1`, `quads_1024` and `quads_4096`, and then `blocks`.
fn heavy(blocks: &str) -> Loaded {
    let sheet = "{ from = [0, 0, 0], to = [16, 8, 16], faces = { up = { texture = '#all' } } }".to_owned();
    let models = [1, 1024, 4096].map(|quads| model(&format!("quads_{quads}"), "stone", &vec![sheet.clone(); quads]));
    Pack::new(&(models.concat() + blocks)).load()
}

fn plan_and_mesh(pack: &Loaded, section: &Section) -> (Plan, Mesh) {
    let plan = Plan::new(&pack.baked, IVec3::ZERO, 0, &amid(section, None));
    let mesh = select(&plan, &pack.baked);
    assert!(mesh == naive::mesh(&pack.baked, IVec3::ZERO, 0, &amid(section, None)));
    (plan, mesh)
}

#[test]
fn a_section_may_fill_its_32_mib_and_no_more() {
    let pack = heavy(
        "[block]
        light.model = 'quads_1'
        heavy.model = 'quads_1024'
        heavier.multipart = [{ model = 'quads_1024' }, { model = 'quads_1' }]
        heaviest.multipart = [
            { model = 'quads_4096' }, { model = 'quads_4096' }, { model = 'quads_4096' }, { model = 'quads_4096' },
        ]",
    );
    assert!(plan_and_mesh(&pack, &Section::filled(pack.state("light"))).0.suits_gpu());

    let mut section = Section::filled(pack.state("heavy"));
    let (plan, mesh) = plan_and_mesh(&pack, &section);
    assert_eq!(size_of_val(&mesh.records[..]), 32 << 20);
    assert!(!mesh.over_limit && !plan.suits_gpu());

    section.set(77, pack.state("heavier"));
    for section in [section, Section::filled(pack.state("heaviest"))] {
        let (plan, mesh) = plan_and_mesh(&pack, &section);
        assert!(plan.is_over_limit() && mesh.over_limit && mesh.records.is_empty());
        assert!(plan.quad_count() == 0 && plan.words()[4096..].iter().all(|&shown| shown == 0));
    }
}

#[test]
fn a_geometry_with_too_many_quads_is_the_placeholder() {
    let pack = heavy(&format!("[block.it]\nmultipart = [{}]\n[block.stone]", "{ model = 'quads_4096' },".repeat(5)));
    assert_eq!(pack.geometry("it"), pack.geometry_at(StateId(u32::MAX), IVec3::ZERO));
    assert_eq!(pack.baked.dropped_geometries(), 1);
}

#[test]
fn the_quad_table_holds_over_a_million_and_then_stops() {
    let block = |nth| format!("[block.b{nth}]\nitem = false\nmodel = 'quads_4096'\ntints = ['#{nth:06x}']\n");
    let pack = heavy(&(0..350).map(block).collect::<String>());
    // 128 MiB holds 341 models of 4,096 quads of 96 bytes.
    let whole: Vec<_> = (0..350).map(|nth| format!("b{nth}")).filter(|name| pack.quads(name).len() == 4096).collect();
    assert_eq!(whole.len(), 341);
    assert!(pack.baked.quads().len() <= Baked::MAX_QUADS && pack.baked.dropped_geometries() >= 9);

    let last = whole.iter().max_by_key(|name| pack.geometry(name).quads().start).unwrap();
    let section = Section::from_fn(|cell| if cell == 4095 { pack.state(last) } else { StateId::AIR });
    let (_, mesh) = plan_and_mesh(&pack, &section);
    assert!(
        mesh.records.len() == 4096 && mesh.records.iter().all(|record| record.cell == 4095 && record.quad > 1 << 20)
    );
}
