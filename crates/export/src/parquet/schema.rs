//! Arrow's types as Parquet's, and as Spark's.

use std::sync::Arc;

use arrow_schema::{DataType, Field, Schema};
use parquet::{
    basic::{LogicalType, Repetition, TimeUnit, Type as Physical},
    errors::Result,
    file::metadata::KeyValue,
    schema::types::{Type, TypePtr},
};
use serde_json::{Value, json};

pub(super) fn of(schema: &Schema) -> Result<TypePtr> {
    let fields = schema.fields().iter().map(|field| of_field(field)).collect::<Result<_>>()?;
    Type::group_type_builder("arrow_schema").with_fields(fields).build().map(Arc::new)
}

fn of_field(field: &Field) -> Result<TypePtr> {
    let repetition = if field.is_nullable() { Repetition::OPTIONAL } else { Repetition::REQUIRED };
    let group = |logical, name, items: &[Arc<Field>]| {
        let items = items.iter().map(|item| of_field(item)).collect::<Result<_>>()?;
        let repeated = Type::group_type_builder(name).with_repetition(Repetition::REPEATED);
        Type::group_type_builder(field.name())
            .with_repetition(repetition)
            .with_logical_type(Some(logical))
            .with_fields(vec![Arc::new(repeated.with_fields(items).build()?)])
            .build()
            .map(Arc::new)
    };
    let (physical, logical) = match field.data_type() {
        DataType::List(item) => {
            return group(LogicalType::List, "list", std::slice::from_ref(item));
        }
        DataType::Map(entries, _) => {
            return group(LogicalType::Map, entries.name(), parts(entries));
        }
        DataType::Boolean => (Physical::BOOLEAN, None),
        DataType::UInt8 => (Physical::INT32, Some(LogicalType::integer(8, false))),
        DataType::Int16 => (Physical::INT32, Some(LogicalType::integer(16, true))),
        DataType::Int32 => (Physical::INT32, None),
        DataType::Int64 => (Physical::INT64, None),
        DataType::UInt64 => (Physical::INT64, Some(LogicalType::integer(64, false))),
        DataType::Float64 => (Physical::DOUBLE, None),
        DataType::Date32 => (Physical::INT32, Some(LogicalType::Date)),
        DataType::Time32(_) => (Physical::INT32, Some(LogicalType::time(false, TimeUnit::MILLIS))),
        _ => (Physical::BYTE_ARRAY, Some(LogicalType::String)),
    };
    let leaf = Type::primitive_type_builder(field.name(), physical).with_repetition(repetition);
    leaf.with_logical_type(logical).build().map(Arc::new)
}

/// A map's key and value.
fn parts(entries: &Field) -> &[Arc<Field>] {
    match entries.data_type() {
        DataType::Struct(fields) => fields,
        _ => &[],
    }
}

/// Spark has no type for a time of day, and refuses a whole file that has one, unless the file tells
/// it what to take each column for. Other readers ignore this.
pub(super) fn for_spark(schema: &Schema) -> KeyValue {
    let fields = schema.fields().iter().map(|field| {
        let kind = spark_type(field.data_type());
        json!({ "name": field.name(), "type": kind, "nullable": true, "metadata": {} })
    });
    let schema = json!({ "type": "struct", "fields": fields.collect::<Vec<_>>() });
    KeyValue::new("org.apache.spark.sql.parquet.row.metadata".into(), schema.to_string())
}

fn spark_type(data_type: &DataType) -> Value {
    match data_type {
        DataType::List(item) => {
            let item = spark_type(item.data_type());
            json!({ "type": "array", "elementType": item, "containsNull": true })
        }
        DataType::Map(..) => json!({
            "type": "map", "keyType": "string", "valueType": "string", "valueContainsNull": true
        }),
        DataType::Boolean => "boolean".into(),
        DataType::UInt8 | DataType::Int16 => "short".into(),
        DataType::Int32 | DataType::Time32(_) => "integer".into(),
        DataType::Int64 => "long".into(),
        DataType::UInt64 => "decimal(20,0)".into(),
        DataType::Float64 => "double".into(),
        DataType::Date32 => "date".into(),
        _ => "string".into(),
    }
}
