//! The page asks for samples as it needs them.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./sound.js")]
extern "C" {
    #[wasm_bindgen(js_name = playSound)]
    fn play_sound(rate: u32, render: JsValue);
}

pub(crate) fn play(rate: u32, fill: impl Fn(&mut [f32]) + 'static) {
    let render = Closure::<dyn Fn(usize) -> Vec<f32>>::new(move |frames: usize| {
        let mut samples = vec![0.0; 2 * frames];
        fill(&mut samples);
        samples
    });
    play_sound(rate, render.into_js_value());
}
