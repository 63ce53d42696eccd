//! Values that both databases hold as plain text.

use serde::Serialize;
use serde::de::DeserializeOwned;

/// A list, as a JSON array.
#[derive(sqlx::Type)]
#[sqlx(transparent)]
pub(crate) struct JsonText(String);

impl JsonText {
    pub fn of(list: &[impl Serialize]) -> Self {
        Self(serde_json::json!(list).to_string())
    }
}

impl<T: DeserializeOwned> TryFrom<JsonText> for Vec<T> {
    type Error = serde_json::Error;

    fn try_from(JsonText(text): JsonText) -> Result<Self, Self::Error> {
        serde_json::from_str(&text)
    }
}

/// Stores an enum by the name that serde gives its variant.
macro_rules! stored_as_text {
    ($enum:ty) => {
        impl sqlx::Type<sqlx::Any> for $enum {
            fn type_info() -> sqlx::any::AnyTypeInfo {
                <str as sqlx::Type<sqlx::Any>>::type_info()
            }
        }

        impl sqlx::Encode<'_, sqlx::Any> for $enum {
            fn encode_by_ref(
                &self,
                buffer: &mut <sqlx::Any as sqlx::Database>::ArgumentBuffer,
            ) -> std::result::Result<sqlx::encode::IsNull, sqlx::error::BoxDynError> {
                sqlx::Encode::<sqlx::Any>::encode(
                    serde_json::from_value::<String>(serde_json::json!(self))?,
                    buffer,
                )
            }
        }

        impl sqlx::Decode<'_, sqlx::Any> for $enum {
            fn decode(value: sqlx::any::AnyValueRef) -> std::result::Result<Self, sqlx::error::BoxDynError> {
                Ok(serde_json::from_value(<String as sqlx::Decode<sqlx::Any>>::decode(value)?.into())?)
            }
        }
    };
}
pub(crate) use stored_as_text;
