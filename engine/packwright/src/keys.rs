//! Window events as the client's input.

use glam::Vec2;
use packwright_client::{Button, Input};
use winit::{
    event::{MouseButton, MouseScrollDelta, WindowEvent},
    keyboard::{KeyCode, PhysicalKey},
};

/// The keys that act again while they are held.
const REPEATING: [KeyCode; 7] = [
    KeyCode::Backspace,
    KeyCode::Delete,
    KeyCode::Tab,
    KeyCode::ArrowLeft,
    KeyCode::ArrowRight,
    KeyCode::PageUp,
    KeyCode::PageDown,
];
/// How far a touchpad scrolls, in window pixels, for one notch of a wheel.
const NOTCH: f64 = 40.0;

/// `unscrolled` is the part of a notch that is left over from earlier events.
pub(crate) fn inputs(event: &WindowEvent, unscrolled: &mut f64) -> Vec<Input> {
    match event {
        WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => {
            let (is_down, counts) =
                (event.state.is_pressed(), !event.repeat || REPEATING.iter().any(|key| event.physical_key == *key));
            let key = name(event.physical_key).filter(|_| counts).map(|name| Input::Key(name, is_down));
            key.into_iter()
                .chain(event.text.as_ref().filter(|_| is_down).map(|it| Input::Text(it.to_string())))
                .collect()
        }
        WindowEvent::MouseInput { state, button: button @ (MouseButton::Left | MouseButton::Right), .. } => {
            let button = if *button == MouseButton::Left { Button::Primary } else { Button::Secondary };
            vec![if state.is_pressed() { Input::Press(button) } else { Input::Release(button) }]
        }
        WindowEvent::CursorMoved { position, .. } => {
            vec![Input::Pointer(Vec2::new(position.x as f32, position.y as f32))]
        }
        WindowEvent::MouseWheel { delta, .. } => {
            *unscrolled -= match delta {
                MouseScrollDelta::LineDelta(_, lines) => f64::from(*lines),
                MouseScrollDelta::PixelDelta(pixels) => pixels.y / NOTCH,
            };
            let notches = unscrolled.trunc();
            *unscrolled -= notches;
            (notches != 0.0).then_some(Input::Scroll(notches as i32)).into_iter().collect()
        }
        _ => Vec::new(),
    }
}

/// By position, so that the same fingers walk on any layout. It is the W3C's code for the key, less `Key` or `Digit`.
fn name(key: PhysicalKey) -> Option<String> {
    let PhysicalKey::Code(code) = key else { return None };
    Some(format!("{code:?}").trim_start_matches("Key").trim_start_matches("Digit").into())
}
