"""What every table belongs to. Import it from `tables`, which has them all."""

from sqlalchemy import MetaData

metadata = MetaData()
