//! Players' powers, beasts' bonds and what items hold, through saves and their pack's absence.

use packwright_actors::{Kind, Offer};
use packwright_menus::{Click, Gesture, SlotRef};

use super::*;

const EXTRA_MANIFEST: &str = "format = 1\nid = 'x'\nversion = '1.0.0'\ndependencies.p = '1'\n";
const EXTRA: &str = r#"
item = { bag.storage = 9, bell.tunes = true, page.teaches = "stay" }
resource.mana = {}
ability.stay = { icon = "bell", cost = { mana = 30 }, cooldown = 500, effects = { order = "stay" } }
creature.imp = { tamed_by = "p:ore", orders = ["stay"] }
"#;

fn creatures(server: &Server) -> Vec<Kind> {
    server.entities().all().filter(|it| it.kind.stack().is_none()).map(|it| it.kind.clone()).collect()
}

#[test]
fn all_of_it_comes_back_with_its_pack() {
    let (folder, whole) =
        (tempfile::tempdir().unwrap(), generation_of(&[pack(MANIFEST, CONTENT), pack(EXTRA_MANIFEST, EXTRA)]));
    let mut server = Server::new(whole.clone(), Settings::default());
    let mut ada = join(&mut server, "Ada");
    act(&mut server, &mut ada, ["give bag", "give bell", "give page", "summon imp"].map(command));
    let imp = *ada.seen().keys().next().unwrap();
    let stay = Action::UseOffer(Offer::Ability("x:stay".into()));
    act(&mut server, &mut ada, [Action::Greet(imp), Action::Select(5), Action::Consume, Action::Select(4)]);
    act(&mut server, &mut ada, [Action::Greet(imp), stay, Action::Arm(77), Action::UseOffer(Offer::Storage(3))]);
    let send = Action::Click(Click::On(SlotRef { container: "player_inventory".into(), index: 0 }, Gesture::Send));
    act(&mut server, &mut ada, [send]);
    let (powers, totals, beasts) = (ada.character().powers.clone(), census(&mut server), creatures(&server));
    assert_eq!((powers.amounts.0["x:mana"], powers.cooldowns.len(), ada.menu().unwrap().slots[0].amount), (70, 1, 63));
    save(&mut server, folder.path());

    let mut without = open(folder.path(), &generation());
    assert_eq!(census(&mut without), totals);
    without.tick();
    save(&mut without, folder.path());

    let mut again = open(folder.path(), &whole);
    assert_eq!((&again.residents().next().unwrap().2.powers, creatures(&again)), (&powers, beasts));
    let mut ada = join(&mut again, "Ada");
    act(&mut again, &mut ada, [Action::UseOffer(Offer::Storage(3))]);
    assert_eq!((ada.menu().unwrap().slots[0].amount, ada.sources().len(), census(&mut again)), (63, 2, totals));
}
