//! The most that a set of packs may hold. Each is far above real use, and passing one is refused quickly.

pub const TEXT_BYTES: u64 = 32 << 20;
/// Pictures and whatever else is not text.
pub const BINARY_BYTES: u64 = 256 << 20;
/// Of one mod's wasm module.
pub const MODULE_BYTES: u64 = 8 << 20;
/// Of values in a file, of elements in a page, and of tags within tags.
pub const NESTING: usize = 64;
pub const DEFINITIONS: usize = 1_000_000;
/// Of all textures together, judged from their headers.
pub const DECODED_TEXTURE_BYTES: u64 = 1 << 30;
pub const MODEL_PARENTS: usize = 32;
pub const MODEL_QUADS: usize = packwright_content::Model::MAX_FACES;
/// Of a model recipe, and of the values of an enum in model data.
pub const RECIPE_VARIANTS: u64 = 256;
/// The combinations of a variant and parts that one model recipe can draw.
pub const RECIPE_OUTFITS: u64 = 1024;
/// Those, counted for each block state and item that has a recipe.
pub const OUTFITS: u64 = 1 << 20;
/// The comparisons that finding them takes, in all recipes together.
pub const RECIPE_CASES: u64 = 100_000_000;
/// Boxes and faces of all models together, inherited ones included.
pub const MODEL_PARTS: u64 = 1 << 22;
/// A tag's members, counted once for each place that uses the tag.
pub const TAG_MEMBERS: u64 = 1 << 24;
pub const PROPERTY_VALUES: usize = 64;
pub const BLOCK_STATES: u64 = 1 << 16;
/// Of all blocks together.
pub const STATES: u64 = 1 << 22;
/// Of a block's variants and parts.
pub const BLOCK_CHOICES: usize = 4096;
/// In each of a recipe's lists.
pub const RECIPE_ENTRIES: usize = 128;
/// Slots, tanks and energy stores together.
pub const MACHINE_SLOTS: usize = 4096;
pub const MACHINE_VALUES: u64 = 64;
/// In one list.
pub const CONDITIONS: u64 = 64;
/// In blocks.
pub const STRUCTURE_EDGE: u64 = 32;
pub const STRUCTURE_KEYS: u64 = 64;
/// Items with components, counting each set of components once for every output with `components_from`.
pub const DECORATED_ITEMS: u64 = 1_000_000;
pub const PAGE_SLOTS: usize = 2 * MACHINE_SLOTS;
/// Of a page or a drawing, both as it is written and with its templates and slots spelt out.
pub const PAGE_BYTES: usize = 2 << 20;
pub const PAGE_ELEMENTS: usize = 20_000;
/// Of one element.
pub const PAGE_ATTRIBUTES: usize = 256;
/// The addresses in one page or style sheet.
pub const PAGE_LINKS: usize = 4096;
/// Of a length or a percentage in CSS, and of a coordinate in a drawing.
pub const PAGE_NUMBER: u32 = 100_000;
/// Of a count or a line in a grid, and of the cells that a page's table cells span, together.
pub const PAGE_TRACKS: usize = 1000;
pub const PAGE_PICTURE_SIDE: u32 = 4096;
pub const DRAWING_ELEMENTS: usize = 4096;
/// Of `<use>` and other `href`s.
pub const DRAWING_REFERENCES: usize = 64;
/// The page engine breaks a circle of two `<clipPath>` elements, and recurses for ever round a longer one.
pub const DRAWING_CLIPS: usize = 2;
/// Those, and the elements in them.
pub const DRAWING_CLIP_ELEMENTS: usize = 16;
/// Of all the CSS of one page.
pub const STYLE_BYTES: usize = 512 << 10;
/// Of one page, counted each time that they are named.
pub const STYLE_SHEETS: usize = 64;
/// Of sheets that import each other.
pub const STYLE_IMPORTS: usize = 4;
/// Of brackets in CSS, and of custom properties that hold each other.
pub const STYLE_NESTING: usize = 16;
/// Of one value or list of selectors, with what `var()` and `&` stand for.
pub const STYLE_TOKENS: usize = 1024;
/// The entries of a value with commas, such as shadows.
pub const STYLE_LIST: usize = 32;
/// Of nested rules and `:is()` together.
pub const SELECTOR_DEPTH: usize = 6;
/// Tera's tags in one file.
pub const PAGE_TAGS: usize = 4096;
/// The files that one page is made from.
pub const PAGE_TEMPLATES: usize = 64;
/// Of files that extend or include each other, of blocks and components within each other, and of values.
pub const PAGE_TEMPLATE_DEPTH: usize = 16;
/// Of Tera's statements within each other, where each `elif` is one more.
pub const PAGE_STATEMENT_DEPTH: usize = 32;
/// What rendering one page may take, as the bytes that its templates read and write.
pub const PAGE_WORK: usize = 16 << 20;
/// The same, for all pages together.
pub const ALL_PAGES_WORK: usize = 512 << 20;
pub const TEST_PLACEMENTS: u64 = 10_000_000;
pub const TEST_PLAYERS: u64 = 64;
/// Of one family, before its `when` leaves any out.
pub const FAMILY_MEMBERS: u64 = 100_000;
/// What all families' members together take in memory, roughly.
pub const EXPANDED_BYTES: u64 = 384 << 20;
/// What one row of a list takes in memory, roughly.
pub const ROW_BYTES: u64 = 16 << 10;
/// Of one string with a template in it, and of what it gives.
pub const TEMPLATE_BYTES: usize = 1024;
pub const TEMPLATE_OUTPUT_BYTES: usize = 16 << 10;
pub const TEMPLATE_BRACKETS: i32 = 6;
/// Definitions, counted once for each patch that changes them.
pub const PATCHED: u64 = 250_000;
/// What those take in memory, roughly.
pub const PATCHED_BYTES: u64 = 128 << 20;
/// Definitions, counted once for each `where` that looks at them.
pub const PATCH_COMPARISONS: u64 = 50_000_000;
/// In the containers of a menu that has no machine.
pub const MENU_SLOTS: u64 = 256;
