//! What the public API costs: a user's loop against bare vectors, and collision against entities.

mod bolts;
mod collisions;
mod cost;
mod slice_loops;

pub(crate) use self::cost::PluginCost;
use self::{collisions::collisions, slice_loops::slice_loops};
use super::{Cancelled, Progress};
use crate::bullets::Removal;

/// The sides of each comparison take turns, on one thread.
pub(crate) fn plugin_costs(progress: &Progress) -> Result<Vec<PluginCost>, Cancelled> {
    progress.announce("the plugin's API".to_owned());
    let mut costs = slice_loops();
    for removal in [Removal::Ordered, Removal::Swap] {
        costs.extend(collisions(removal, progress)?);
    }
    Ok(costs)
}
