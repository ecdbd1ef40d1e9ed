from django.db import migrations

from canonical.stamps import stamped


class Migration(migrations.Migration):
    dependencies = [("documents", "0005_search_at_scale")]

    operations = [
        stamped(
            "documents_mention",
            "documents_mentionlink",
            "documents_resolution",
            "documents_resolutionplace",
        )
    ]
