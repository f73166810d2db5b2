//! Compiles all that the top actions can reach, and joins it into one program.

use std::mem;

use super::{emit::Assembler, flow::Flow};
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
    let mut assembler = Assembler {
        tree,
        flow: &flow,
        source,
        program: Program { horizontal: tree.horizontal, ..Program::default() },
        places: Vec::new(),
        addresses: vec![None; tree.elements.len()],
        wanted: Vec::new(),
    };
    assembler.program.tops = top_entries(&mut assembler)?;
    while let Some(id) = assembler.wanted.pop() {
        assembler.routine(id)?;
    }
    let (mut program, places) =
        (mem::take(&mut assembler.program), mem::take(&mut assembler.places));
    link(&mut program, &assembler.addresses);
    warn_of_lost_callers(&program.code, &places, assembler.source);
    check_unused_definitions(assembler);
    Ok((program, places))
}

fn top_entries(assembler: &mut Assembler) -> Result<Span, PatternError> {
    let tree = assembler.tree;
    let tops: Vec<_> = (0..tree.elements.len()).filter(|&id| tree[id].is_top_action()).collect();
    if tops.is_empty() {
        let cause = "nothing runs, because no <action> has a label that starts with \"top\"";
        let is_near = |label: &&str| label.trim().to_lowercase().starts_with("top");
        let near = tree.elements.iter().enumerate().filter(|(_, it)| it.kind == Kind::Action);
        let mut near = near.filter_map(|(id, it)| Some((id, it.label.as_deref().filter(is_near)?)));
        return Err(match near.next() {
            Some((id, label)) => assembler
                .error(id, format!("{cause}; write \"{label}\" with \"top\" first, in lower case")),
            None => assembler.error(Tree::ROOT, cause),
        });
    }
    if let Some(&extra) = tops.get(MAX_TOP_ACTIONS) {
        return Err(assembler.error(extra, format!("more than {MAX_TOP_ACTIONS} top actions")));
    }
    Ok(assembler.entries(&tops))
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

/// libBulletML fails only on what it runs, and files do carry broken leftovers. So unused
/// definitions are compiled for their warnings alone, and the code is thrown away.
fn check_unused_definitions(mut assembler: Assembler) {
    for id in 0..assembler.tree.elements.len() {
        let could_run =
            assembler.tree[id].kind.is_definition() || assembler.tree[id].kind == Kind::ActionRef;
        if could_run
            && assembler.source.has_room_for_warnings()
            && let Err(mistake) = assembler.routine(id)
        {
            assembler.source.warn(mistake);
        }
    }
}
