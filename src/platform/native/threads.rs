//! Work that goes on while frames are drawn.

use bevy::{
    app::{PluginGroupBuilder, TerminalCtrlCHandlerPlugin},
    render::pipelined_rendering::PipelinedRenderingPlugin,
    tasks::{IoTaskPool, Task, block_on},
};

/// Starts work that may take minutes. It must await `let_frames_pass` often.
pub(crate) fn spawn(work: impl AsyncFnOnce() + Send + 'static) {
    std::thread::spawn(move || block_on(work()));
}

/// Lets the window draw, where the work has no thread of its own. On a desktop it does nothing.
pub(crate) async fn let_frames_pass() {}

/// Short work, whose result is needed later.
pub(crate) struct Pending<T>(Task<T>);

impl<T: Send + 'static> Pending<T> {
    pub fn start(work: impl FnOnce() -> T + Send + 'static) -> Self {
        Self(IoTaskPool::get().spawn(async move { work() }))
    }

    pub fn is_finished(&self) -> bool {
        self.0.is_finished()
    }

    pub fn wait(self) -> T {
        block_on(self.0)
    }
}

/// Leaves out the Bevy plugins that keep threads running between updates.
pub(crate) fn without_own_threads(plugins: PluginGroupBuilder) -> PluginGroupBuilder {
    plugins.disable::<TerminalCtrlCHandlerPlugin>().disable::<PipelinedRenderingPlugin>()
}
