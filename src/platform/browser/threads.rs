//! There is one thread, so long work takes turns with the frames, and short work is done at once.

use std::{cell::Cell, time::Duration};

use bevy::{app::PluginGroupBuilder, platform::time::Instant};
use wasm_bindgen::prelude::*;

/// How long work runs between frames. A frame spoils the caches for one tick, which a median hides.
const TURN: Duration = Duration::from_millis(150);

#[wasm_bindgen(raw_module = "./canvas.js")]
extern "C" {
    #[wasm_bindgen(js_name = nextFrame)]
    async fn next_frame();
}

thread_local! {
    static TURN_BEGAN: Cell<Instant> = Cell::new(Instant::now());
}

pub(crate) fn spawn(work: impl AsyncFnOnce() + Send + 'static) {
    wasm_bindgen_futures::spawn_local(async move {
        wait_for_turn().await;
        work().await;
    });
}

pub(crate) async fn let_frames_pass() {
    if TURN_BEGAN.get().elapsed() > TURN {
        wait_for_turn().await;
    }
}

async fn wait_for_turn() {
    next_frame().await;
    TURN_BEGAN.set(Instant::now());
}

pub(crate) struct Pending<T>(T);

impl<T> Pending<T> {
    pub fn start(work: impl FnOnce() -> T) -> Self {
        Self(work())
    }

    pub fn is_finished(&self) -> bool {
        true
    }

    pub fn wait(self) -> T {
        self.0
    }
}

pub(crate) fn without_own_threads(plugins: PluginGroupBuilder) -> PluginGroupBuilder {
    plugins
}
