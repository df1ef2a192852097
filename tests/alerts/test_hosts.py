"""Which addresses the setting allows. These are only read: nothing is sent anywhere."""

import pytest

from savernake.push_hosts import PushHosts


@pytest.mark.parametrize(
    "endpoint",
    [
        "https://fcm.googleapis.com/fcm/send/a:b-c",
        "https://FCM.googleapis.com:443/wp/a",
        "https://jmt17.google.com/fcm/send/a",
        "https://updates.push.services.mozilla.com/wpush/v2/a",
        "https://wns2-par02p.notify.windows.com/w/?token=a%2b",
        "https://web.push.apple.com/a",
    ],
)
def test_the_browsers_own_services_are_the_default(endpoint):
    assert PushHosts.parse(None).allow(endpoint)
    assert not PushHosts.parse("off").allow(endpoint)
    assert not PushHosts.parse("push.example").allow(endpoint)


@pytest.mark.parametrize(
    "endpoint",
    [
        "",
        "push.example/a",
        "http://push.example/a",
        "https://push.example:8443/a",
        "https://a.push.example/a",
        "https://push.example.other.example/a",
        "https://push.example@other.example/a",
        "https://name@push.example/a",
        "https://other.example\\@push.example/a",
        "https://other.example#.many.example/",
        "https://push.example/a b",
        "https://push.example/a\n",
        "https://many.example/a",
        "https://toomany.example/a",
        "https://*.many.example/a",
        "https://puſh.example/a",
        "http://127.0.0.1:9001/a",
        "http://127.0.0.1/a",
        "https://127.0.0.1:9000/a",
    ],
)
def test_nothing_passes_but_what_is_listed(endpoint):
    hosts = PushHosts.parse(" Push.example, *.many.example,http://127.0.0.1:9000/ ")
    listed = ("https://push.example/a", "https://a.b.many.example/a", "http://127.0.0.1:9000/a")
    assert all(map(hosts.allow, listed))
    assert not hosts.allow(endpoint)


@pytest.mark.parametrize("setting", ["*", ",", "off,push.example", "https://push.example/path"])
def test_a_mistaken_setting_says_what_to_write(setting):
    with pytest.raises(ValueError, match="give off, or a list"):
        PushHosts.parse(setting)
