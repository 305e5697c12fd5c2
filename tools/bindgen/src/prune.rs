//! Turns each panic into a trap, and drops the functions and constants that only panics used.
//! Nightly Rust does this with `panic = "immediate-abort"`; stable has no such setting.
//!
//! The linker's relocations name everything that each function and constant refers to, so nothing
//! here guesses whether a number is an address. wasm-opt then removes the code that is left unused.

use crate::linked::{Linked, Segment};
use anyhow::{Result, bail};
use std::collections::BTreeSet;
use std::ops::Range;
use wasm_encoder::{ConstExpr, DataSection, ElementSection, Elements, Module, RawSection};
use wasmparser::{Operator, Parser, Payload, RelocationEntry, RelocationType, SymbolInfo};

const UNREACHABLE: u8 = 0x00;
/// wasm-bindgen learns the type of each import or export by running an export with this prefix.
const DESCRIBE: &str = "__wbindgen_describe_";

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Item {
    Function(u32),
    Segment(usize),
}

pub fn prune(original: &[u8]) -> Result<Vec<u8>> {
    let mut module = Linked::read(original)?;
    let mut wasm = original.to_vec();
    for range in doomed_code(&module)? {
        wasm[range.clone()].fill(UNREACHABLE);
        module.relocations.extract_if(range, |_, _| true).for_each(drop);
    }
    // Locations are also handed to functions that only might panic.
    for position in references_to_locations(&module, original) {
        let entry = module.relocations.remove(&position).expect("it was just found");
        write_number(&mut wasm[position..][..entry.ty.extent()], 0);
    }

    let live = reachable(&module);
    let kept = lay_out(&mut module, &live, original);
    let table = relocate(&module, &live, &mut wasm)?;
    rewrite(&wasm, &table, kept.iter().map(|&index| &module.segments[index]))
}

/// Each run of instructions that leads, without a branch, to `unreachable`. The compiler puts one
/// after every call that cannot return, so such a run prepares a panic's message and raises it.
fn doomed_code(module: &Linked) -> Result<Vec<Range<usize>>> {
    use Operator::*;
    let mut doomed = Vec::new();
    for body in &module.bodies {
        let mut code = body.get_operators_reader()?;
        let mut start = code.original_position();
        while !code.eof() {
            match code.read()? {
                Unreachable => doomed.push(start..code.original_position()),
                Block { .. } | Loop { .. } | If { .. } | Else | End => {}
                Br { .. } | BrIf { .. } | BrTable { .. } | Return => {}
                _ => continue,
            }
            start = code.original_position();
        }
    }
    Ok(doomed)
}

/// Where the module refers to a `std::panic::Location`: a source file's name, a line and a column.
fn references_to_locations(module: &Linked, wasm: &[u8]) -> Vec<usize> {
    let is_location = |segment: &Segment| {
        let file = module.relocations.get(&segment.range.start).and_then(|to| module.data(to));
        segment.range.len() == 16
            && file.is_some_and(|(file, _)| wasm[file.range.clone()].ends_with(b".rs\0"))
    };
    let references = module.relocations.iter();
    references
        .filter(|(_, to)| module.data(to).is_some_and(|(segment, _)| is_location(segment)))
        .map(|(&position, _)| position)
        .collect()
}

/// All that the exports need, in the order in which it was first needed.
fn reachable(module: &Linked) -> Vec<Item> {
    let describes_import =
        |name: &str| name.strip_prefix(DESCRIBE).is_some_and(|name| name.starts_with("__wbg_"));
    let roots = module.exports.iter().filter(|(name, _)| !describes_import(name));
    let mut waiting: Vec<Item> = roots.map(|(_, &index)| Item::Function(index)).collect();
    let (mut seen, mut found) = (BTreeSet::new(), Vec::new());
    while let Some(item) = waiting.pop() {
        if !seen.insert(item) {
            continue;
        }
        found.push(item);
        waiting.extend(module.references(item).rev().filter_map(|(_, to)| module.target(to)));
        if let Item::Function(index) = item
            && let Some(import) = module.imports.get(index as usize)
            && let Some(&description) = module.exports.get(&*format!("{DESCRIBE}{import}"))
        {
            waiting.push(Item::Function(description));
        }
    }
    found
}

/// Gives new addresses to the live constants, like beside like, which compresses better. Variables
/// lie after the constants and stay where they are. Returns the segments to keep, by address.
fn lay_out(module: &mut Linked, live: &[Item], wasm: &[u8]) -> Vec<usize> {
    let is_constant = |&index: &usize| module.segments[index].name.starts_with(".rodata");
    let segments = live.iter().filter_map(|item| match item {
        Item::Segment(index) => Some(*index),
        Item::Function(_) => None,
    });
    let (mut constants, mut variables): (Vec<_>, Vec<_>) = segments.partition(is_constant);
    constants.sort_by_key(|&index| {
        let Segment { range, alignment, .. } = &module.segments[index];
        (std::cmp::Reverse(*alignment), wasm[range.clone()].is_ascii() && *alignment == 1)
    });
    let mut next = module.segments[0].address;
    for &index in &constants {
        let segment = &mut module.segments[index];
        segment.address = next.next_multiple_of(segment.alignment);
        next = segment.address + segment.range.len() as u32;
    }
    variables.sort();
    [constants, variables].concat()
}

/// Writes the new addresses into the live items, and returns the functions that they point to.
fn relocate(module: &Linked, live: &[Item], wasm: &mut [u8]) -> Result<Vec<u32>> {
    use RelocationType::*;
    let mut table = Vec::new();
    for (&position, entry) in live.iter().flat_map(|&item| module.references(item)) {
        let number = match (entry.ty, module.target(entry), module.data(entry)) {
            (TableIndexSleb | TableIndexI32, Some(Item::Function(function)), _) => {
                if !table.contains(&function) {
                    table.push(function);
                }
                1 + table.iter().take_while(|&&known| known != function).count() as i64
            }
            (MemoryAddrLeb | MemoryAddrSleb | MemoryAddrI32, _, Some((segment, offset))) => {
                i64::from(segment.address + offset) + entry.addend
            }
            (FunctionIndexLeb | TypeIndexLeb | GlobalIndexLeb | TableNumberLeb, ..) => continue,
            // The linker's own symbols, such as the start of the heap, are in no segment.
            (MemoryAddrLeb | MemoryAddrSleb | MemoryAddrI32, _, None) => continue,
            _ => bail!("cannot apply the relocation {entry:?}"),
        };
        write_number(&mut wasm[position..][..entry.ty.extent()], number);
    }
    Ok(table)
}

/// A relocated number is four bytes in data, and LEB128 padded to five bytes in code.
fn write_number(field: &mut [u8], number: i64) {
    if field.len() == 4 {
        return field.copy_from_slice(&(number as u32).to_le_bytes());
    }
    for (nth, byte) in field.iter_mut().enumerate() {
        *byte = (number >> (7 * nth)) as u8 & 0x7F | if nth < 4 { 0x80 } else { 0 };
    }
}

/// The module with a new function table and new data, and without the linker's sections.
fn rewrite<'a>(
    wasm: &[u8],
    table: &[u32],
    segments: impl Iterator<Item = &'a Segment<'a>>,
) -> Result<Vec<u8>> {
    let mut segments = segments.peekable();
    let start = segments.peek().map_or(0, |first| first.address);
    let mut memory = Vec::new();
    for segment in segments {
        let offset = (segment.address - start) as usize;
        if offset < memory.len() {
            bail!("{} overlaps the segment before it", segment.name);
        }
        memory.resize(offset, 0);
        memory.extend(&wasm[segment.range.clone()]);
    }
    let mut data = DataSection::new();
    data.active(0, &ConstExpr::i32_const(start as i32), memory);
    let mut elements = ElementSection::new();
    // Slot 0 is the null pointer's.
    elements.active(None, &ConstExpr::i32_const(1), Elements::Functions(table.into()));

    let mut module = Module::new();
    for payload in Parser::new(0).parse_all(wasm) {
        match payload? {
            Payload::ElementSection(_) => module.section(&elements),
            Payload::DataSection(_) => module.section(&data),
            Payload::CustomSection(section)
                if section.name() == "linking" || section.name().starts_with("reloc.") =>
            {
                continue;
            }
            other => match other.as_section() {
                Some((id, range)) => module.section(&RawSection { id, data: &wasm[range] }),
                None => continue,
            },
        };
    }
    Ok(module.finish())
}

impl Linked<'_> {
    fn references(
        &self,
        item: Item,
    ) -> std::collections::btree_map::Range<'_, usize, RelocationEntry> {
        self.relocations.range(match item {
            Item::Segment(index) => self.segments[index].range.clone(),
            Item::Function(index) => (index as usize)
                .checked_sub(self.imports.len())
                .map_or(0..0, |body| self.bodies[body].range()),
        })
    }

    fn target(&self, entry: &RelocationEntry) -> Option<Item> {
        match self.symbol(entry)? {
            SymbolInfo::Func { index, .. } => Some(Item::Function(index)),
            SymbolInfo::Data { symbol: Some(data), .. } if data.size > 0 => {
                Some(Item::Segment(data.index as usize))
            }
            _ => None,
        }
    }

    /// The segment that an entry points into, and how far into it.
    fn data(&self, entry: &RelocationEntry) -> Option<(&Segment<'_>, u32)> {
        match self.symbol(entry)? {
            SymbolInfo::Data { symbol: Some(data), .. } if data.size > 0 => {
                Some((&self.segments[data.index as usize], data.offset))
            }
            _ => None,
        }
    }

    fn symbol(&self, entry: &RelocationEntry) -> Option<SymbolInfo<'_>> {
        // This one kind counts types instead of symbols.
        (entry.ty != RelocationType::TypeIndexLeb).then(|| self.symbols[entry.index as usize])
    }
}
