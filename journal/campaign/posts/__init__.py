"""Forum posts coming in: importing, versions, the inbox and disputes."""
