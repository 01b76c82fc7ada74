//! The Universal Variability Language, at its Boolean level. Indentation gives the tree, and an import is read where its root is.

mod line;
mod tokens;

use std::cmp::Ordering;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use line::{Attributes, Cursor};
use pleach_base::Map;

use super::{Draft, FeatureModel};
use crate::{Input, Lines, ReadError, Result, excerpt};

/// Imports go no deeper, as each is read within the reading of another.
const DEEPEST: usize = 64;

/// What the lines are that are indented under a line.
#[derive(Clone, Copy)]
enum Block {
    Sections,
    /// Names of language levels. What a model uses is checked where it does so.
    Levels,
    Imports,
    Root,
    /// Of this feature.
    Groups(usize),
    /// Of this group.
    Features(usize),
    Constraints,
    Nothing,
}

/// How two indentations compare, unless that depends on the width of a tab.
fn compare(first: &str, second: &str) -> Option<Ordering> {
    let width = |text: &str, tab: usize| {
        text.chars()
            .fold(0, |width, space| if space == '\t' { (width / tab + 1) * tab } else { width + 1 })
    };
    let [narrow, wide] = [1, 8].map(|tab| width(first, tab).cmp(&width(second, tab)));
    (narrow == wide).then_some(wide)
}

/// One file, while it is read.
struct Reader<'a> {
    draft: &'a mut Draft,
    /// The file, after those that import it.
    paths: &'a mut Vec<PathBuf>,
    /// The file of each import, by its alias.
    imports: Map<String, PathBuf>,
    root: Option<usize>,
}

impl Reader<'_> {
    fn section(&self, cursor: &mut Cursor<'_, '_>) -> Result<Block> {
        let sections = [
            ("include", Block::Levels),
            ("imports", Block::Imports),
            ("features", Block::Root),
            ("constraints", Block::Constraints),
        ];
        if cursor.takes("namespace") {
            return cursor.reference().map(|_| Block::Nothing);
        }
        let found = sections.into_iter().find(|(keyword, _)| cursor.takes(keyword));
        let expected = "namespace, include, imports, features or constraints, or an indented line";
        found.map(|(_, block)| block).ok_or_else(|| cursor.unexpected(expected))
    }

    fn import(&mut self, cursor: &mut Cursor<'_, '_>) -> Result<()> {
        let parts = cursor.reference()?;
        if let Some(part) = parts.iter().find(|part| part.contains(['/', '\\', ':', '.'])) {
            return Err(cursor.fault(format!(
                "{} is no part of an import: dots separate its folders",
                excerpt(part)
            )));
        }
        let alias = if cursor.takes("as") { cursor.reference()? } else { parts.clone() }.join(".");
        let path = self.paths[self.paths.len() - 1].with_file_name(parts.join("/") + ".uvl");
        match self.imports.insert(alias.clone(), path) {
            Some(_) => Err(cursor.fault(format!("two imports are called {}", excerpt(&alias)))),
            None => Ok(()),
        }
    }

    /// Reads the import `alias`, whose root must be `name`, and returns that root.
    fn imported(&mut self, cursor: &Cursor<'_, '_>, alias: &str, name: &str) -> Result<usize> {
        let Some(path) = self.imports.get(alias) else {
            return Err(cursor.fault(format!(
                "nothing is imported as {}: a name with a dot in it needs double quotes",
                excerpt(alias)
            )));
        };
        if self.paths.contains(path) {
            return Err(cursor.fault(format!("{} imports itself", excerpt(alias))));
        } else if self.paths.len() > DEEPEST {
            let cause = format!(
                "{} is more than {DEEPEST} imports deep: does it import itself?",
                excerpt(alias)
            );
            return Err(cursor.fault(cause));
        }
        let input = Input::open(path).map_err(|error| cursor.place().fault(error))?;
        let input = cursor.input.part(input);
        let prefix = format!("{}{alias}.", cursor.prefix);
        self.paths.push(path.clone());
        let (root, _) = read(input, &prefix, self.draft, self.paths)?;
        self.paths.pop();
        let found = &self.draft.name(root)[prefix.len()..];
        if found != name {
            let [alias, found, name] = [alias, found, name].map(excerpt);
            return Err(cursor.fault(format!("the root of {alias} is {found}, and not {name}")));
        }
        Ok(root)
    }

    fn feature(&mut self, cursor: &mut Cursor<'_, '_>) -> Result<usize> {
        if cursor.group()?.is_some() {
            return Err(
                cursor.fault("expected a feature, but this is a group: indent it under one".into())
            );
        }
        let mut parts = cursor.reference()?;
        let is_typed = cursor.tokens.first().is_some_and(|next| next.text != "{");
        match parts[..] {
            ["Boolean"] if is_typed => parts = cursor.reference()?,
            [kind @ ("Integer" | "Real" | "String")] if is_typed => {
                return Err(cursor.beyond_boolean(&format!("a feature of the type {kind}")));
            }
            _ => {}
        }
        if cursor.takes("cardinality") {
            return Err(cursor.beyond_boolean("a feature's cardinality"));
        }
        let feature = match &parts[..] {
            [alias @ .., name] if !alias.is_empty() => {
                self.imported(cursor, &alias.join("."), name)?
            }
            _ => self.draft.add_feature(
                format!("{}{}", cursor.prefix, parts[0]),
                cursor.place(),
                cursor.input,
            )?,
        };
        let mut attributes = Attributes::default();
        if cursor.takes("{") {
            cursor.attributes("", 0, &mut attributes)?;
        }
        for (name, value) in attributes.values {
            self.draft.set_attribute(feature, name, value);
        }
        for constraint in attributes.constraints {
            self.draft.add_constraint(constraint, cursor.input)?;
        }
        Ok(feature)
    }

    /// Reads a line of a block, and says what may be indented under it.
    fn line(&mut self, block: Block, cursor: &mut Cursor<'_, '_>) -> Result<Block> {
        let inner = match block {
            Block::Sections => self.section(cursor)?,
            Block::Levels => return Ok(Block::Nothing),
            Block::Imports => self.import(cursor).map(|()| Block::Nothing)?,
            Block::Root => {
                let feature = self.feature(cursor)?;
                if self.root.replace(feature).is_some() {
                    return Err(
                        cursor.fault("a model has only one root: indent this under a group".into())
                    );
                }
                Block::Groups(feature)
            }
            Block::Groups(parent) => {
                let expected =
                    "mandatory, optional, or, alternative or a cardinality such as [1..2]";
                let choice = cursor.group()?.ok_or_else(|| cursor.unexpected(expected))?;
                Block::Features(self.draft.add_group(parent, choice, cursor.place()))
            }
            Block::Features(group) => {
                let feature = self.feature(cursor)?;
                self.draft.groups[group].children.push(feature);
                Block::Groups(feature)
            }
            Block::Constraints => {
                self.draft.add_constraint(cursor.constraint()?, cursor.input)?;
                Block::Constraints
            }
            Block::Nothing => {
                return Err(cursor.fault("the line is indented under one that takes none".into()));
            }
        };
        cursor.expect_end().map(|()| inner)
    }
}

/// Adds the last file of `paths` to the draft, with `prefix` before its names. Returns its root.
fn read<'a>(
    input: Input<'a>,
    prefix: &str,
    draft: &mut Draft,
    paths: &mut Vec<PathBuf>,
) -> Result<(usize, Lines<'a>)> {
    let (file, mut input): (Arc<str>, _) = (input.name().into(), Lines::new(input));
    let text = input.whole_text()?;
    let mut reader = Reader { draft, paths, imports: Map::default(), root: None };
    // The indentation of each line above that is still open, and what is under it.
    let mut open: Vec<(&str, Block)> = Vec::new();
    for line in &tokens::lines(&text, &input)? {
        let (tokens, number) = (&line.tokens[..], line.tokens[0].line);
        let mut cursor = Cursor { tokens, line: number, file: &file, prefix, input: &input };
        let mut last_closed = None;
        while let Some(&(above, _)) = open.last() {
            let Some(order) = compare(line.indentation, above) else {
                return Err(cursor.fault(
                    "the indentation mixes tabs and spaces, so its depth is in doubt".into(),
                ));
            };
            if order.is_gt() {
                break;
            }
            last_closed = Some(order);
            open.pop();
        }
        let block = open.last().map_or(Block::Sections, |&(_, block)| block);
        if last_closed == Some(Ordering::Less) && !matches!(block, Block::Constraints) {
            return Err(cursor.fault("the indentation is that of no line above".into()));
        }
        open.push((line.indentation, reader.line(block, &mut cursor)?));
    }
    let root = reader
        .root
        .ok_or_else(|| input.fault_at(None, "the file has no `features` with a root under it"))?;
    Ok((root, input))
}

/// Reads a feature model in UVL. Its imports are sought beside `path`.
pub fn read_uvl(input: Input<'_>, path: &Path) -> Result<FeatureModel, ReadError> {
    let mut draft = Draft::default();
    let (_, input) = read(input, "", &mut draft, &mut vec![path.into()])?;
    if let Some(group) = draft.groups.iter().find(|group| group.children.is_empty()) {
        return Err(group.place.fault("the group has no feature indented under it"));
    }
    draft.finish(&input)
}
