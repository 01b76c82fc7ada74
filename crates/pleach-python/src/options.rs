//! The keywords of `pleach.open`.

use std::path::PathBuf;

use pleach::formats::{DecimalMark, Format, InitialValue, ReadOptions, VertexNames};
use pleach::problem::{FamilyName, ProblemBuilder, Subgraphs};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::errors::misuse;
use crate::manager::{limited, limits_from};
use crate::{Arg, Dict};

/// What a word stands for.
pub(crate) fn choice<T: Copy>(word: &str, choices: &[(&str, T)]) -> PyResult<T> {
    let found = choices.iter().find(|(known, _)| known.eq_ignore_ascii_case(word));
    found.map(|&(_, value)| value).ok_or_else(|| {
        let words = Vec::from_iter(choices.iter().map(|&(known, _)| known)).join(", ");
        misuse(format!("expected one of {words}, found {word:?}"))
    })
}

fn format(name: &str) -> PyResult<Format> {
    let formats = Vec::from_iter(pleach::Problem::formats().map(|(format, _)| (format.0, format)));
    pleach::Problem::format_named(name).map_or_else(|| choice(name, &formats), Ok)
}

fn text(value: &Arg<'_>) -> PyResult<String> {
    Ok(value.str()?.to_string())
}

/// The entries of a list, or else the one value.
fn texts(value: &Arg<'_>) -> PyResult<Vec<String>> {
    if !value.is_instance_of::<PyString>()
        && let Ok(items) = value.try_iter()
    {
        return items.map(|item| text(&item?)).collect();
    }
    Ok(vec![text(value)?])
}

/// The error of a value, with the keyword that it was given for.
fn about(key: &str, error: &PyErr, value: &Arg<'_>) -> PyErr {
    let py = value.py();
    PyErr::from_type(error.get_type(py), format!("{key}: {}", error.value(py)))
}

/// Returns false if the keyword is none of reading.
fn set_reading(options: &mut ReadOptions, key: &str, value: &Arg<'_>) -> PyResult<bool> {
    let names = [("id", VertexNames::Id), ("label", VertexNames::Label)];
    let marks = [("point", DecimalMark::Point), ("comma", DecimalMark::Comma)];
    let initial_values = [("zero", InitialValue::Zero), ("any", InitialValue::Any)];
    match key {
        "names" => options.names = Some(choice(&text(value)?, &names)?),
        "decimal" => options.decimal = Some(choice(&text(value)?, &marks)?),
        "ends" => {
            options.ends =
                Some(texts(value)?.try_into().map_err(|_| misuse("expected two columns"))?)
        }
        "charset" => options.charset = Some(text(value)?.parse().map_err(misuse)?),
        "titles" => options.titles = value.extract()?,
        "hash_names" => options.hash_names = value.extract()?,
        "hash_comments" => options.hash_comments = value.extract()?,
        "exact_names" => options.exact_names = value.extract()?,
        "multigraph" => options.multigraph = value.extract()?,
        "unweighted" => options.unweighted = value.extract()?,
        "simple" => options.simple = value.extract()?,
        "directed" => options.directed = value.extract()?,
        "undirected" => options.undirected = value.extract()?,
        "ignore_header" => options.ignore_header = value.extract()?,
        "project" => options.project = value.extract()?,
        "variables" => options.variables = value.extract()?,
        "top" => options.top = Some(text(value)?),
        "initial" => options.initial = Some(choice(&text(value)?, &initial_values)?),
        "ignore_clocks" => options.ignore_clocks = value.extract()?,
        _ => return Ok(false),
    }
    Ok(true)
}

pub(crate) fn configure(
    mut builder: ProblemBuilder,
    keywords: &Dict<'_>,
) -> PyResult<ProblemBuilder> {
    let families = Vec::from_iter(FamilyName::ALL.iter().map(|&family| (family.name(), family)));
    let mut sets = match keywords.get_item("family")?.filter(|name| !name.is_none()) {
        Some(name) => Subgraphs::new(choice(&text(&name)?.replace('_', "-"), &families)?),
        None => Subgraphs::default(),
    };
    let (mut reading, mut threads, mut memory_limit) = (ReadOptions::default(), None, None);
    for (key, value) in keywords.iter().filter(|pair| !pair.1.is_none()) {
        let (key, value) = (text(&key)?, &value);
        match &*key {
            "family" => {}
            "threads" => threads = Some(value.clone()),
            "memory_limit" => memory_limit = Some(value.clone()),
            "content" => builder = builder.content(value.extract::<&[u8]>()?),
            "format" => builder = builder.format(format(&text(value)?)?),
            "data" => builder = texts(value)?.into_iter().fold(builder, ProblemBuilder::data),
            "define" => builder = texts(value)?.into_iter().fold(builder, ProblemBuilder::define),
            "root" => builder = builder.root(text(value)?),
            "mission_time" => builder = builder.mission_time(value.extract()?),
            "deadlocks" if value.extract()? => builder = builder.deadlocks(),
            "deadlocks" => {}
            "source" => sets = sets.from(text(value)?),
            "target" => sets = sets.to(text(value)?),
            "roots" => sets = texts(value)?.into_iter().fold(sets, Subgraphs::root),
            "terminals" => sets = texts(value)?.into_iter().fold(sets, Subgraphs::terminal),
            "through" => sets = texts(value)?.into_iter().fold(sets, Subgraphs::through),
            "avoid" => sets = texts(value)?.into_iter().fold(sets, Subgraphs::avoid),
            "max_edges" => sets = sets.max_edges(value.extract()?),
            "parts" => sets = sets.parts(value.extract()?),
            "part_size" => {
                sets = value.extract().map(|(least, most)| sets.part_size(least..=most))?
            }
            "vertex_weights" => sets = sets.vertex_weights(value.extract::<PathBuf>()?),
            "colours" | "colors" => sets = sets.colours(value.extract()?),
            _ if set_reading(&mut reading, &key, value)
                .map_err(|error| about(&key, &error, value))? => {}
            _ => return Err(PyTypeError::new_err(format!("unexpected keyword argument {key:?}"))),
        }
    }
    let limits = limited(limits_from(threads.as_ref(), memory_limit.as_ref())?);
    Ok(builder.reading(reading).subgraphs(sets).limits_of(&limits))
}
