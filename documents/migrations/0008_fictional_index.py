from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("canonical", "0016_stems_and_undated_files"),
        ("documents", "0007_paper_attempts"),
    ]

    operations = [
        migrations.AddIndex(
            model_name="document",
            index=models.Index(
                condition=models.Q(("is_demo", True)), fields=["id"], name="document_fictional"
            ),
        ),
    ]
