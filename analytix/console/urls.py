from django.urls import path

from analytix.console import keys, members, organisations

app_name = "console"
urlpatterns = [
    path("", organisations.home, name="home"),
    path("new/", organisations.found, name="new"),
    path("join/", members.join, name="join"),
    path("<uuid:organisation_id>/", keys.keys, name="keys"),
    path("<uuid:organisation_id>/keys/<int:key_id>/revoke/", keys.revoke, name="revoke"),
    path("<uuid:organisation_id>/members/", members.members, name="members"),
    path("<uuid:organisation_id>/members/<int:member_id>/", members.change, name="member"),
    path("<uuid:organisation_id>/invitations/<int:invitation_id>/", members.cancel, name="cancel"),
]
