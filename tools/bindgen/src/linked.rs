//! Reads a module that was linked with `--emit-relocs --no-merge-data-segments`. Such a module
//! says which of its numbers are addresses, and holds each constant in a segment of its own.

use anyhow::{Context, Result, bail};
use std::collections::BTreeMap;
use std::ops::Range;
use wasmparser::{
    DataKind, ExternalKind, FunctionBody, KnownCustom, Linking, Parser, Payload, RelocationEntry,
    SymbolInfo, TypeRef,
};

#[derive(Default)]
pub struct Linked<'a> {
    /// The names of the imported functions, which are numbered before the bodies.
    pub imports: Vec<&'a str>,
    pub bodies: Vec<FunctionBody<'a>>,
    /// Exported functions, by name.
    pub exports: BTreeMap<&'a str, u32>,
    pub segments: Vec<Segment<'a>>,
    pub symbols: Vec<SymbolInfo<'a>>,
    /// Every number that the linker filled in, by its position in the file.
    pub relocations: BTreeMap<usize, RelocationEntry>,
}

pub struct Segment<'a> {
    pub name: &'a str,
    /// Where its bytes are in the file.
    pub range: Range<usize>,
    pub address: u32,
    pub alignment: u32,
}

impl<'a> Linked<'a> {
    pub fn read(wasm: &'a [u8]) -> Result<Linked<'a>> {
        let mut module = Linked::default();
        let mut section_starts = Vec::new();
        for payload in Parser::new(0).parse_all(wasm) {
            let payload = payload?;
            section_starts.extend(payload.as_section().map(|(_, range)| range.start));
            match payload {
                Payload::ImportSection(imports) => {
                    for import in imports.into_imports() {
                        let import = import?;
                        if let TypeRef::Func(_) = import.ty {
                            module.imports.push(import.name);
                        }
                    }
                }
                Payload::ExportSection(exports) => {
                    for export in exports {
                        let export = export?;
                        if export.kind == ExternalKind::Func {
                            module.exports.insert(export.name, export.index);
                        }
                    }
                }
                Payload::CodeSectionEntry(body) => module.bodies.push(body),
                Payload::DataSection(segments) => {
                    for segment in segments {
                        module.add_segment(&segment?)?;
                    }
                }
                Payload::CustomSection(section) => match section.as_known() {
                    KnownCustom::Linking(parts) => {
                        for part in parts {
                            module.add_linking(part?)?;
                        }
                    }
                    KnownCustom::Reloc(relocations) => {
                        let start = section_starts[relocations.section_index() as usize];
                        for entry in relocations.entries() {
                            let entry = entry?;
                            module.relocations.insert(start + entry.offset as usize, entry);
                        }
                    }
                    _ => {}
                },
                _ => {}
            }
        }
        if module.relocations.is_empty() {
            bail!("the module has no relocations: link it with --emit-relocs");
        }
        Ok(module)
    }

    fn add_segment(&mut self, segment: &wasmparser::Data) -> Result<()> {
        let DataKind::Active { offset_expr, .. } = &segment.kind else {
            bail!("a data segment has no address");
        };
        let wasmparser::Operator::I32Const { value } = offset_expr.get_operators_reader().read()?
        else {
            bail!("a data segment's address is not a constant");
        };
        let range = segment.range.end - segment.data.len()..segment.range.end;
        self.segments.push(Segment { name: "", range, address: value as u32, alignment: 1 });
        Ok(())
    }

    fn add_linking(&mut self, part: Linking<'a>) -> Result<()> {
        match part {
            Linking::SymbolTable(symbols) => {
                self.symbols = symbols.into_iter().collect::<Result<_, _>>()?;
            }
            Linking::SegmentInfo(infos) => {
                for (index, info) in infos.into_iter().enumerate() {
                    let info = info?;
                    let segment = self.segments.get_mut(index).context("a segment is missing")?;
                    (segment.name, segment.alignment) = (info.name, 1 << info.alignment);
                }
            }
            _ => {}
        }
        Ok(())
    }
}
