//! Which elements run, in what order, and what labels name.
//!
//! libBulletML walks the tree itself and takes little notice of the DTD, so these rules are wider
//! than the DTD's.

use std::collections::HashMap;

use crate::pattern::{
    error::PatternError,
    read::{ElementId, Kind, Source, Tree},
};
use crate::suggest::did_you_mean;

/// The children that run when `id` does. A `<fire>` or `<repeat>` starts at its body and carries
/// on through whatever commands follow it.
pub(super) fn steps(tree: &Tree, id: ElementId) -> Vec<ElementId> {
    let children = tree[id].children.iter().copied();
    let body = match tree[id].kind {
        Kind::Action => return children.collect(),
        Kind::Fire => tree.child(id, Kind::Bullet).or(tree.child(id, Kind::BulletRef)),
        Kind::Repeat => tree.child(id, Kind::Action).or(tree.child(id, Kind::ActionRef)),
        _ => None,
    };
    let from_body = children.skip_while(|&child| Some(child) != body);
    from_body.filter(|&child| tree[child].kind.is_command()).collect()
}

/// A bullet's actions in the order in which they run: those written out, then the references.
pub(super) fn bullet_actions(tree: &Tree, id: ElementId) -> impl Iterator<Item = ElementId> {
    tree.children(id, Kind::Action).chain(tree.children(id, Kind::ActionRef))
}

/// A routine is an element that is not a step of its parent, together with all the steps inside
/// it. Each compiles to one unbroken run of instructions.
pub(super) struct Flow<'tree> {
    tree: &'tree Tree,
    /// For each element, the routine that it is part of.
    pub(super) routine: Vec<ElementId>,
    /// For each element, whether a script's action is over when the element is.
    pub(super) ends_action: Vec<bool>,
    labels: HashMap<(Kind, &'tree str), ElementId>,
}

impl<'tree> Flow<'tree> {
    pub(super) fn of(tree: &'tree Tree, source: &mut Source) -> Self {
        let mut flow = Self {
            tree,
            routine: (0..tree.elements.len()).collect(),
            ends_action: tree.elements.iter().map(|element| element.is_top_action()).collect(),
            labels: HashMap::new(),
        };
        for (id, element) in tree.elements.iter().enumerate() {
            for step in steps(tree, id) {
                flow.routine[step] = flow.routine[id];
            }
            if element.kind == Kind::Bullet {
                bullet_actions(tree, id).for_each(|action| flow.ends_action[action] = true);
            }
            flow.warn_of_ignored_children(id, source);
            if let Some(label) = element.label.as_deref().filter(|_| element.kind.is_definition())
                && flow.labels.insert((element.kind, label), id).is_some()
            {
                let cause = format!("the label \"{label}\" is used again; references get the last");
                source.warn(source.error(element.place, cause));
            }
        }
        flow
    }

    fn warn_of_ignored_children(&self, id: ElementId, source: &mut Source) {
        use Kind::*;
        let parent = self.tree[id].kind;
        let (one_of, any_of): (&[Kind], &[Kind]) = match parent {
            BulletMl => (&[], &[Bullet, Action, Fire]),
            Bullet => (&[Direction, Speed], &[Action, ActionRef]),
            Fire => (&[Direction, Speed], &[]),
            Repeat => (&[Times], &[]),
            ChangeDirection => (&[Direction, Term], &[]),
            ChangeSpeed => (&[Speed, Term], &[]),
            Accel => (&[Horizontal, Vertical, Term], &[]),
            BulletRef | ActionRef | FireRef => (&[], &[Param]),
            _ => (&[], &[]),
        };
        let firsts: Vec<_> = one_of.iter().filter_map(|&kind| self.tree.child(id, kind)).collect();
        for &child in &self.tree[id].children {
            let (kind, is_step) = (self.tree[child].kind, self.routine[child] != child);
            if !is_step && !firsts.contains(&child) && !any_of.contains(&kind) {
                let cause = format!("this {kind} in {parent} is ignored");
                source.warn(source.error(self.tree[child].place, cause));
            }
        }
    }

    /// The definition that the reference `id`, to an element of `kind`, names.
    pub(super) fn resolve(
        &self,
        id: ElementId,
        kind: Kind,
        source: &mut Source,
    ) -> Result<ElementId, PatternError> {
        let reference = &self.tree[id];
        let Some(label) = reference.label.as_deref() else {
            return Err(source.error(reference.place, format!("{} needs a label", reference.kind)));
        };
        let Some(&target) = self.labels.get(&(kind, label)) else {
            let cause = format!("no {kind} has the label \"{label}\"{}", self.hint(kind, label));
            return Err(source.error(reference.place, cause));
        };
        if self.routine[target] != target {
            let cause = format!(
                "\"{label}\" is nested in another element, so what follows it there runs too"
            );
            source.warn(source.error(reference.place, cause));
        }
        Ok(target)
    }

    /// The end of a message about a label that no element of `kind` has.
    fn hint(&self, kind: Kind, label: &str) -> String {
        let has_label = |&other: &Kind| self.labels.contains_key(&(other, label));
        if let Some(other) = [Kind::Action, Kind::Bullet, Kind::Fire].into_iter().find(has_label) {
            return format!("; that label is on {other}");
        }
        let of_kind = self.tree.elements.iter().filter(|element| element.kind == kind);
        did_you_mean(label, of_kind.filter_map(|element| element.label.as_deref()))
    }
}
