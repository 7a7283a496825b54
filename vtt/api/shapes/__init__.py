"""The JSON that the API gives out. Each shape is filled from a page's projection."""

from pydantic import BaseModel, ConfigDict


class Shape(BaseModel):
    # Each field's docstring becomes its description in the OpenAPI document.
    model_config = ConfigDict(frozen=True, use_attribute_docstrings=True, defer_build=True)
