//! The menu, the pause, redo, the coach and pictures.

use image::{ImageBuffer, ImageEncoder, Rgb, RgbImage};

use super::*;
use crate::cli::play::picture::Picture;

#[test]
fn the_menu_by_keys() {
    let mut rig = Rig::new("new 4 42");
    rig.letters("n3");
    rig.keys(&[
        KeyCode::Down,
        KeyCode::Right,
        KeyCode::Down,
        KeyCode::Left,
        KeyCode::Down,
        KeyCode::Left,
    ]);
    assert_snapshot!(rig.screen());
    assert!(rig.app.is_paused());
    rig.keys(&[KeyCode::Enter]);
    for _ in 0..2 {
        assert_eq!(
            rig.app.state.game.goal().to_string(),
            "1,2,3,4/10,11,0,5/9,8,7,6"
        );
        rig.letters("h");
        assert!(rig.screen().contains(": 11 steps to go") && !rig.app.state.is_ranked);
        rig.letters("s");
    }
    rig.letters("uuus");
    assert!(
        rig.board().len() > 35 && rig.app.state.is_ranked,
        "undo brings the old choices back"
    );
}

#[test]
fn the_menu_by_mouse_offers_only_what_fits() {
    let mut rig = Rig::new("new 2 1");
    rig.click_text("New...", "New...");
    rig.click_text("Rows", "<");
    (0..30).for_each(|_| rig.click_text("Columns", ">"));
    rig.click_text("Goal", ">");
    rig.click_text("S L I D E", "S L");
    rig.click_text("Deal (Enter)", "Deal");
    let goal = rig.app.state.game.goal();
    assert_eq!(
        (goal.size().to_string().as_str(), goal.blank()),
        ("2x16", Pos::new(1, 1))
    );

    let before = rig.board();
    rig.letters("n5");
    rig.click_text("Cancel", "Cancel");
    assert!(rig.board() == before && rig.app.dialog.is_none());
}

#[test]
fn a_pause_hides_the_board_and_its_key_plays_nothing() {
    let mut rig = Rig::new(TWO_STEPS);
    rig.letters("a");
    assert_snapshot!(rig.screen());
    assert!(rig.app.is_paused() && rig.app.next_wake().is_none());
    rig.keys(&[KeyCode::Left]);
    assert!(!rig.app.is_paused() && rig.app.state.game.moves().is_empty());
    for is_paused in [true, false] {
        rig.click(Hotspot::Button(Button::Pause));
        assert_eq!(rig.app.is_paused(), is_paused);
    }
}

#[test]
fn redo_makes_an_undone_move_again() {
    let mut rig = Rig::new(TWO_STEPS);
    rig.keys(&[KeyCode::Down]);
    let moved = rig.board();
    rig.letters("ud");
    assert_eq!(rig.board(), moved);
    rig.letters("d");
    assert!(rig.screen().contains("There is no move to redo"));
}

#[test]
fn the_coach_walks_through_the_mistakes() {
    let mut rig = Rig::new(TWO_STEPS);
    rig.letters("c");
    assert!(rig.screen().contains("once a win is reviewed"));
    rig.keys(&[
        KeyCode::Down,
        KeyCode::Up,
        KeyCode::Left,
        KeyCode::Down,
        KeyCode::Up,
        KeyCode::Left,
    ]);
    assert!(rig.screen().contains("6 steps; 2 would do."));
    rig.letters("c");
    assert_snapshot!(rig.screen());
    rig.keys(&[KeyCode::Right]);
    assert!(
        rig.screen()
            .contains("Mistake 2 of 2: move 4, 5 down; better: 8 left.")
    );
    assert_eq!(rig.board(), "1,2,3/4,5,6/7,0,8");
    rig.letters("c");
    assert!(rig.screen().contains("That was the last") && rig.board() == "1,2,3/4,5,6/7,8,0");
    assert_eq!(rig.app.state.game.moves().len(), 6);
}

#[test]
fn a_board_with_no_solution_says_so_at_once() {
    assert!(Rig::new("load 2 1/3 0").screen().contains("No moves lead"));
}

const RED: Color = Color::Rgb(255, 0, 0);
const BLUE: Color = Color::Rgb(0, 0, 255);

/// A game of `0 1/3 2` with a picture twice as wide as high, red on the left and blue on the right.
fn with_picture(palette: Palette, exif: &[u8]) -> Rig {
    let image: RgbImage = ImageBuffer::from_fn(400, 200, |x, _| {
        Rgb(if x < 200 { [255, 0, 0] } else { [0, 0, 255] })
    });
    let mut file = tempfile::NamedTempFile::new().unwrap();
    let mut encoder = image::codecs::png::PngEncoder::new(&mut file);
    encoder.set_exif_metadata(exif.to_vec()).unwrap();
    image.write_with_encoder(encoder).unwrap();
    let mut rig = Rig::new("load 0 1/3 2");
    rig.app.palette = palette;
    rig.app
        .set_picture(Some(Picture::open(file.path()).unwrap()));
    rig.screen();
    rig
}

/// The colours near the top left of the four cells.
fn corners(rig: &mut Rig) -> [Color; 4] {
    rig.screen();
    [(1, 1), (1, 2), (2, 1), (2, 2)].map(|(row, col)| {
        let rect = rig.app.layout.unwrap().rect(cell(row, col));
        rig.terminal.backend().buffer()[(rect.x + 2, rect.y + 1)].fg
    })
}

#[test]
fn a_picture_is_cut_into_the_tiles_and_keeps_its_shape() {
    let mut rig = with_picture(Palette::True, &[]);
    assert_eq!(corners(&mut rig), [Color::Reset, RED, RED, BLUE]);
    rig.letters("v");
    assert_eq!(corners(&mut rig), [RED, BLUE, RED, BLUE]);
    rig.letters("vm");
    assert_snapshot!(rig.screen());
    for (width, height) in [(80, 24), (200, 30), (60, 70)] {
        rig.terminal.backend_mut().resize(width, height);
        assert_eq!(corners(&mut rig)[1], RED);
        let grid = rig.app.layout.unwrap().grid;
        assert!(
            grid.width.abs_diff(4 * grid.height) <= 4
                && (grid.width + 4 > width || grid.height + 6 > height),
            "{grid}"
        );
    }
    for (width, height) in (45..60).flat_map(|w| (4..12).map(move |h| (w, h))) {
        rig.terminal.backend_mut().resize(width, height);
        assert_eq!(rig.screen().contains('▀'), rig.app.layout.is_some());
    }
}

#[test]
fn a_photo_is_turned_as_it_says() {
    // One tag, Orientation, whose value 6 asks for a quarter turn clockwise.
    let exif = b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0\x06\0\0\0\0\0\0\0";
    let mut rig = with_picture(Palette::True, exif);
    rig.letters("v");
    assert_eq!(corners(&mut rig), [RED, RED, BLUE, BLUE]);
}

#[test]
fn a_picture_with_few_colours_or_none() {
    assert_eq!(
        corners(&mut with_picture(Palette::Indexed, &[]))[1],
        Color::Indexed(196)
    );
    let screen = with_picture(Palette::None, &[]).screen();
    assert!(screen.contains("A picture needs colour") && screen.contains(" 3 "));
}

#[test]
fn each_saved_game_comes_back_with_its_own_picture() {
    let data = TempDir::new().unwrap();
    let photo = data.path().join("photo.png");
    RgbImage::new(8, 8).save(&photo).unwrap();
    let has_picture = |rig: &mut Rig, keys| {
        rig.letters(keys);
        rig.app.picture.is_some()
    };
    Rig::launch("3", &data).letters("h\n");
    let mut rig = Rig::launch(&format!("3 --image {}", photo.display()), &data);
    assert_eq!(
        ["sh\n", "l\n", "l\n"].map(|keys| has_picture(&mut rig, keys)),
        [true, false, true]
    );
}
