"""Text in each encoding that the manual promises, wherever its first accent falls."""

import io
import subprocess
import sys

import pytest

from admiral_ref.files.io.decoding import text_stream
from support import ADMIRAL, admiral, write

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "mac_roman"]
SAMPLES = [
    "nave;velocità\r\nZara;20\r\n",
    "name,hull\rKöln,40\rNürnberg,30",
    "side France: La Galissonnière, Béarn\n",
    "briefing: L’Italia è in vantaggio, perché può virare di 45°.\n",
    "# “Zara” è a metà – quasi…\n",
    "attacker,target,range,note\nLützow,Ajax,64,schwer beschädigt\n",
]
ROWS = "attacker,target,range,roll\n" + "Zara,Ajax,64,7\n" * 5000


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("text", SAMPLES)
def test_a_short_text_is_read_as_it_was_written(text, encoding):
    assert text_stream(io.BytesIO(text.encode(encoding)).read, "f").read() == text


@pytest.mark.parametrize("before", range(65_533, 65_538))
def test_a_letter_may_lie_across_two_blocks(before):
    text = "\n" * before + "–ö"
    assert text_stream(io.BytesIO(text.encode()).read, "f").read() == text


@pytest.mark.parametrize(
    "text", ["side Italia: Zara – Pola class zara", "name: 1ª Divisione", "nascosto: si’", "È tardi"]
)
def test_a_windows_text_with_a_single_sign_is_not_taken_for_a_macs(text):
    text = f"# La prima battaglia\r\n{text}\r\n"
    assert text_stream(io.BytesIO(text.encode("cp1252")).read, "f").read() == text


@pytest.mark.parametrize("encoding", [each for each in ENCODINGS if each != "mac_roman"])
def test_a_late_accent_is_read_and_written_back(encoding):
    data = (ROWS + "Zara,Köln,64,7\n").encode(encoding)
    result = admiral("batch", write("s.csv", data))
    # 5 + 7 - 3 is heavy against armour 3.
    expected = "attacker,target,range,roll,crit,total,severity,damage,critical,error\n"
    expected += "Zara,Ajax,64,7,,9,heavy,9,,\n" * 5000 + "Zara,Köln,64,7,,9,heavy,9,,\n"
    assert result.raw == admiral("batch", "-", stdin=data).raw == expected.encode(encoding)


def test_a_sheet_that_changes_its_encoding_is_refused_and_kept():
    data = ("attacker,target,range\nKöln,Ajax,9\n" + "Zara,Ajax,64\n" * 6000).encode() + "Köln,Ajax,9".encode("cp1252")
    path = write("s.csv", data)
    assert "Save it as UTF-8" in admiral("batch", path, "-o", path, status=2).err
    assert path.read_bytes() == data


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_piped_orders_may_have_accents(encoding):
    assert "Köln" in admiral("calc", stdin="Zara Köln 64 7\n".encode(encoding)).out


def test_our_own_files_need_no_detection():
    command = [sys.executable, "-X", "importtime", *ADMIRAL[1:], "scenarios", "mers-el-kebir"]
    imported = subprocess.run(command, capture_output=True, check=True).stderr.decode().split()
    assert "yaml" in imported and "chardet" not in imported


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "mac_roman"])
def test_a_guess_of_mac_roman_is_never_silent(encoding):
    script = write("s.orders", "note L’Italia è in vantaggio, perché può virare".encode(encoding))
    assert admiral("run", script).err.count("older Mac") == (encoding == "mac_roman")
