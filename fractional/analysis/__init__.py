"""Work out facts about an asset. Nothing here writes prose, or to the store."""
