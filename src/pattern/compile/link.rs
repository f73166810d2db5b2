//! Compiles all that the top actions can reach, and joins it into one program.

use std::mem;

use super::{emit::Emitter, flow::Flow};
use crate::pattern::{
    error::{PatternError, Place},
    limits::MAX_TOP_ACTIONS,
    program::{Address, CallKind, Instruction, Program, Span},
    read::{Kind, Source, Tree},
};

/// Returns the program, and the place in the file of each of its instructions.
pub(in crate::pattern) fn compile(
    tree: &Tree,
    source: &mut Source,
) -> Result<(Program, Vec<Place>), PatternError> {
    let flow = Flow::of(tree, source);
    let mut emitter = Emitter {
        tree,
        flow: &flow,
        source,
        program: Program { horizontal: tree.horizontal, ..Program::default() },
        places: Vec::new(),
        addresses: vec![None; tree.elements.len()],
        wanted: Vec::new(),
    };
    emitter.program.tops = top_entries(&mut emitter)?;
    while let Some(id) = emitter.wanted.pop() {
        emitter.routine(id)?;
    }
    let (mut program, places) = (mem::take(&mut emitter.program), mem::take(&mut emitter.places));
    link(&mut program, &emitter.addresses);
    warn_of_lost_callers(&program.code, &places, emitter.source);
    check_unused_definitions(emitter);
    Ok((program, places))
}

fn top_entries(emitter: &mut Emitter) -> Result<Span, PatternError> {
    let tree = emitter.tree;
    let tops: Vec<_> = (0..tree.elements.len()).filter(|&id| tree[id].is_top_action()).collect();
    if tops.is_empty() {
        let cause = "nothing runs, because no <action> has a label that starts with \"top\"";
        return Err(emitter.error(Tree::ROOT, cause));
    }
    if let Some(&extra) = tops.get(MAX_TOP_ACTIONS) {
        return Err(emitter.error(extra, format!("more than {MAX_TOP_ACTIONS} top actions")));
    }
    Ok(emitter.entries(&tops))
}

/// Replaces element ids with addresses, and finds the calls that need no frame.
fn link(program: &mut Program, addresses: &[Option<Address>]) {
    let address_of = |id: Address| addresses[id as usize].expect("all that was wanted is emitted");
    for entry in &mut program.entries {
        *entry = address_of(*entry);
    }
    let is_final = final_addresses(&program.code);
    let mut next_returns = false;
    for instruction in program.code.iter_mut().rev() {
        if let Instruction::Call { target, kind, .. } = instruction {
            *target = address_of(*target);
            if is_final[*target as usize] {
                *kind = CallKind::Final;
            } else if next_returns {
                *kind = CallKind::Tail;
            }
        }
        next_returns = *instruction == Instruction::Return;
    }
}

/// For each address, whether code that starts there reaches an `End` with no use for a caller.
/// Code that starts in the middle of a repeat has one: its `Next` takes over the caller's loop.
fn final_addresses(code: &[Instruction]) -> Vec<bool> {
    let mut is_final = vec![false; code.len()];
    let (mut ends, mut borrowed_loops) = (false, 0_usize);
    for (address, instruction) in code.iter().enumerate().rev() {
        match instruction {
            Instruction::End => (ends, borrowed_loops) = (true, 0),
            Instruction::Return => ends = false,
            Instruction::Next => borrowed_loops += 1,
            Instruction::Repeat(_) => borrowed_loops = borrowed_loops.saturating_sub(1),
            _ => {}
        }
        is_final[address] = ends && borrowed_loops == 0;
    }
    is_final
}

fn warn_of_lost_callers(code: &[Instruction], places: &[Place], source: &mut Source) {
    for (pair, &place) in code.windows(2).zip(places) {
        if let [Instruction::Call { kind: CallKind::Final, .. }, next] = pair
            && !matches!(next, Instruction::Return | Instruction::End)
        {
            let cause = "this leads into a top action or a bullet's own, and so never comes back";
            source.warn(source.error(place, cause));
        }
    }
}

/// libBulletML only trips on what it runs, and files do carry broken leftovers. So these are
/// compiled for their warnings alone, and the code is thrown away.
fn check_unused_definitions(mut emitter: Emitter) {
    for id in 0..emitter.tree.elements.len() {
        let could_run =
            emitter.tree[id].kind.is_definition() || emitter.tree[id].kind == Kind::ActionRef;
        if could_run
            && emitter.source.has_room_for_warnings()
            && let Err(mistake) = emitter.routine(id)
        {
            emitter.source.warn(mistake);
        }
    }
}
