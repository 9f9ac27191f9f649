use packwright_content::{Book, BookSettings};
use packwright_protocol::{Action, Update};
use packwright_recipe_book::Reader;

use crate::site::Site;

#[test]
fn a_guest_negotiates_the_most_books_that_there_may_be_and_changes_one() {
    let name = |number: usize| format!("{number:0254}");
    let site = Site::with_content(
        &String::from_iter((0..1024).map(|it| format!("recipe_book.{} = {{}}\n", name(it)))),
        true,
        <_>::default(),
    );
    let (mut ada, mut reader) = (site.join("ada"), Reader::new(site.server().generation().clone()));
    let (book, settings) =
        (Book::parse(&format!("p:{}", name(1023))).unwrap(), BookSettings { open: true, filtering: false });
    for expected in [BookSettings::default(), settings] {
        reader.take_asks().into_iter().for_each(|ask| ada.act(Action::Book(ask)));
        site.tick_until(|| {
            while let Some(update) = ada.receive() {
                if let Update::Book(news) = update {
                    reader.hear(news).unwrap();
                }
            }
            reader.settings.get(&book).filter(|it| *it == expected)
        });
        assert!(reader.settings.request(&book, settings));
    }
}
