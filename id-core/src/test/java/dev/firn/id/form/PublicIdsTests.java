package dev.firn.id.form;

import java.util.Base64;
import java.util.Locale;
import java.util.Random;
import java.util.stream.LongStream;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.CharRange;
import net.jqwik.api.constraints.LongRange;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

class PublicIdsTests {

	private static final byte[] KEY = Base64.getDecoder().decode("AAECAwQFBgcICQoLDA0ODw==");

	private static final String TEXT = "ord_4wj80w9t6jter3hq612aredpkh";

	private static final String DIGITS = "0123456789abcdefghjkmnpqrstvwxyz";

	private final PublicIds codec = new PublicIds(KEY);

	@ParameterizedTest
	@CsvSource({ "AAECAwQFBgcICQoLDA0ODw==, ord, 8388636672, ord_4wj80w9t6jter3hq612aredpkh",
			"AAECAwQFBgcICQoLDA0ODw==, ord, 8388636673, ord_53q0dvsvrt9jhewhpgj3taxhks",
			"AAECAwQFBgcICQoLDA0ODw==, cus, 8388636672, cus_71vcns8awd2wc5zwmex48pd0xe",
			"AAECAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGxwdHh8=, ord, 8388636672, ord_1fgjramkc2zekw032vzwtzb1mr" })
	void formatOneNeverChanges(String key, String prefix, long id, String text) {
		PublicIds codec = new PublicIds(Base64.getDecoder().decode(key));
		assertThat(codec.encode(prefix, id)).isEqualTo(text);
		assertThat(codec.decode(prefix, text)).isEqualTo(id);
	}

	@Property(seed = "26", tries = 300)
	void readsBackAsPeopleTypeIt(@ForAll @LongRange(min = 0) long id,
			@ForAll @CharRange(from = 'a', to = 'z') @StringLength(min = 1, max = 16) String prefix) {
		String text = this.codec.encode(prefix, id);
		assertThat(text).matches(prefix + "_[0-7][" + DIGITS + "]{25}");
		assertThat(this.codec.decode(prefix, text)).isEqualTo(id);
		assertThat(this.codec.decode(prefix, text.toUpperCase(Locale.ROOT))).isEqualTo(id);
		assertThat(this.codec.decode(prefix, text.replace('0', 'O').replace('1', 'l').replace("7", "7-")))
			.isEqualTo(id);
	}

	@Property(seed = "26", tries = 100)
	void linksSurviveARotationUntilTheirKeyIsRemoved(@ForAll @LongRange(min = 0) long id,
			@ForAll @Size(32) byte[] newer) {
		String old = this.codec.encode("ord", id);
		PublicIds deployed = new PublicIds(KEY, newer);
		PublicIds promoted = new PublicIds(newer, KEY);
		assertThat(deployed.encode("ord", id)).isEqualTo(old);
		assertThat(promoted.encode("ord", id)).isNotEqualTo(old);
		assertThat(promoted.decode("ord", old)).isEqualTo(id);
		assertThat(deployed.decode("ord", promoted.encode("ord", id))).isEqualTo(id);
		assertThatIllegalArgumentException().isThrownBy(() -> new PublicIds(newer).decode("ord", old));
	}

	@Property(seed = "26", tries = 10)
	void everyChangeOfOneDigitIsRefused(@ForAll @LongRange(min = 0) long id) {
		String text = this.codec.encode("ord", id);
		for (int at = "ord_".length(); at < text.length(); at++) {
			for (int digit = 0; digit < DIGITS.length(); digit++) {
				String changed = text.substring(0, at) + DIGITS.charAt(digit) + text.substring(at + 1);
				assertThat(accepts(changed)).as(changed).isEqualTo(changed.equals(text));
			}
		}
	}

	@Test
	void fuzzedTextIsASpellingOfTheIdOrIsRefused() {
		Random random = new Random(26);
		String likely = DIGITS + "_-- .%ILOUilou\0\n\u0131\u212a\u200b\ud83d";
		int accepted = 0;
		for (int i = 0; i < 20_000; i++) {
			StringBuilder text = new StringBuilder(TEXT);
			for (int edits = 1 + random.nextInt(3); edits > 0 && !text.isEmpty(); edits--) {
				int at = random.nextInt(text.length());
				char symbol = random.nextBoolean() ? likely.charAt(random.nextInt(likely.length()))
						: (char) random.nextInt(random.nextBoolean() ? 128 : 65_536);
				switch (random.nextInt(5)) {
					case 0 -> text.deleteCharAt(at);
					case 1 -> text.setLength(at);
					case 2 -> text.insert(at, symbol);
					default -> text.setCharAt(at, symbol);
				}
			}
			boolean spelling = text.toString().matches("(?i)ord_[-0-9a-z]+") && TEXT.substring(4)
				.equalsIgnoreCase(text.substring(4).replace("-", "").replaceAll("[oO]", "0").replaceAll("[iIlL]", "1"));
			assertThat(accepts(text.toString())).as("%s", text).isEqualTo(spelling);
			accepted += spelling ? 1 : 0;
		}
		assertThat(accepted).isGreaterThan(20);
	}

	private boolean accepts(String text) {
		try {
			this.codec.decode("ord", text);
			return true;
		}
		catch (IllegalArgumentException ex) {
			assertThat(ex.getMessage()).matches("This is not an id of the form ord_[ -~]{10,120}");
			return false;
		}
	}

	@ParameterizedTest
	@CsvSource({ "8388636672, bare number", "cus_71vcns8awd2wc5zwmex48pd0xe, the prefix cus_",
			"ord_71vcns8awd2wc5zwmex48pd0xe, 'mistyped, forged'", "ord_8388636672, it has 10 symbols",
			"ord_8wj80w9t6jter3hq612aredpkh, more than 128 bits", "ord_4wj80w9t6jter3hq612aredpku, symbol 26",
			"8388636672_x, does not start with", "'', does not start with" })
	void refusalNamesTheCauseAndNoNumber(String text, String cause) {
		assertThatIllegalArgumentException().isThrownBy(() -> this.codec.decode("ord", text))
			.withMessageContaining(cause)
			.withMessageNotContaining("8388636672");
	}

	@ParameterizedTest
	@ValueSource(strings = { "", "Ord", "or_d", "ord1", "abcdefghijklmnopq" })
	void prefixIsOneToSixteenLetters(String prefix) {
		assertThatIllegalArgumentException().isThrownBy(() -> this.codec.encode(prefix, 1))
			.withMessageContaining("1 to 16 lower-case letters");
	}

	@Test
	void refusesBadKeysAndNegativeIds() {
		assertThatIllegalArgumentException().isThrownBy(PublicIds::new).withMessageContaining("no key");
		assertThatIllegalArgumentException().isThrownBy(() -> new PublicIds(KEY, new byte[24]))
			.withMessageContaining("Key 2 has 24 bytes");
		assertThatIllegalArgumentException().isThrownBy(() -> this.codec.encode("ord", -1))
			.withMessageContaining("negative");
	}

	@Test
	void threadsShareOneCodec() {
		assertThat(LongStream.range(0, 50_000)
			.parallel()
			.filter((id) -> this.codec.decode("ord", this.codec.encode("ord", id)) != id)).isEmpty();
	}

}
