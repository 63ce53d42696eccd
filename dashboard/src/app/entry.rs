use actix_web::http::StatusCode;
use askama::Template;
use farol_service::Error;
use serde::Deserialize;
use serde::de::{DeserializeOwned, IntoDeserializer, value};

use crate::error::PageError;
use crate::page::Page;

/// What was typed into a form, and what is wrong with it, so that the form can be shown again as it was.
#[derive(Clone, Default, Deserialize)]
#[serde(transparent)]
pub struct Entry {
    fields: Vec<(String, String)>,
    #[serde(skip)]
    fault: Option<(&'static str, String)>,
}

impl Entry {
    /// Empty if there is no such field.
    pub fn get(&self, name: &str) -> &str {
        self.all(name).next().unwrap_or_default()
    }

    pub fn all(&self, name: &str) -> impl Iterator<Item = &str> {
        self.fields.iter().filter(move |(field, _)| field == name).map(|(_, value)| value.as_str())
    }

    pub fn has(&self, name: &str, value: &str) -> bool {
        self.all(name).any(|given| given == value)
    }

    /// Fills in a field that was not typed.
    pub fn or(mut self, name: &str, value: impl Into<String>) -> Self {
        if self.all(name).next().is_none() {
            self.fields.push((name.into(), value.into()));
        }
        self
    }

    /// Notes an error that the person can mend in the form. Any other is passed on.
    pub fn refused(&self, error: Error) -> Result<Self, PageError> {
        let Some(field) = error.field() else { return Err(error.into()) };
        Ok(Self { fields: self.fields.clone(), fault: Some((field, error.to_string())) })
    }

    pub fn fault(&self, name: &str) -> Option<&str> {
        self.fault.as_ref().filter(|(field, _)| *field == name).map(|(_, message)| message.as_str())
    }

    pub fn is_refused(&self) -> bool {
        self.fault.is_some()
    }

    /// The page that holds the form.
    pub fn show(&self, template: &impl Template) -> Page {
        Page::with_status(if self.is_refused() { StatusCode::BAD_REQUEST } else { StatusCode::OK }, template)
    }

    pub fn number(&self, name: &'static str) -> Result<i64, Error> {
        self.get(name).trim().parse().map_err(|_| Error::invalid(name, "Enter a whole number."))
    }
}

/// One of an enum's variants, by its name in the API.
pub fn choice<T: DeserializeOwned>(field: &'static str, value: &str) -> Result<T, Error> {
    T::deserialize(value.into_deserializer())
        .map_err(|_: value::Error| Error::invalid(field, "Choose one of the options."))
}
