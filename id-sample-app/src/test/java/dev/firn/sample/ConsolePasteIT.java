package dev.firn.sample;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

import dev.firn.id.form.Base32;
import dev.firn.id.form.BitReversal;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

import static org.assertj.core.api.Assertions.assertThat;

/** What the console makes of text as people paste it. */
class ConsolePasteIT extends ThreeLayouts {

	/** Made an hour before the node's time. The tables write it as ID. */
	private static final long ID = 263894975365615616L;

	private static final String MADE = "2026-12-30 05:04:25.058 UTC";

	@ParameterizedTest
	@ValueSource(strings = { "ID", " \"ID\", ", "IDL", "ID.0", "263,894,975,365,615,616", "263,894,975,365,615,616.00",
			"263.894.975.365.615.616,00", "263 894 975 365 615 616", "263_894_975_365_615_616L",
			"2638949753\u200b65615616", "\uff1263894975365615616",
			"\u001b[01;31m\u001b[K2638\u001b[m\u001b[K94975365615616", "{\"time\":1798607065744,\"orderId\":\"ID\"}",
			"{\"a\":1798607065,\"b\":1798607065744,\"c\":1798607065744123,\"d\":1798607065744123456,\"id\":ID}",
			"1798607065744000000 INFO saved ID",
			"192.168.100.200 - - [30/Dec/2026:05:04:25 +0000] \"GET /orders/ID\" 200 5123", "1798607065.744 ID",
			"2026-12-30T05:04:25.123456789Z  INFO 4711 --- [exec-1] international order ID saved.",
			"trace=4bf92f3577b34da6a3ce929d0e0e4736 span=00f067aa0ba902b7 order=ID", "LIKE '%ID%'", "LIKE '%ID'",
			"%22ID%22", "?q=id%20ID", "50% of %22ID%22", "http://shop:8080/orders/ID?page=2", "/exports/ID.2026.csv",
			"order-ID", "order_ID", "order_IDx", "2026 orderID", "2026 IDth", "2026年订单ID已保存", "2026 saved\\nID\\nnext",
			"2026 \\u0022ID\\u0022", "17,ID,200", "BASE32", "订单BASE32", "saved\\nBASE32", "/events/evt_BASE32",
			"0xHEX" })
	void findsTheIdAndHasNoDoubt(String text) {
		paste(text);
		assertThat(shown()).containsEntry("id", "" + ID).containsEntry("id-time", MADE).containsEntry("id-doubt", "");
	}

	@ParameterizedTest
	@CsvSource(delimiter = '|', textBlock = """
			2138139117857275904                    | in the layout of tweets | 2026-12-30
			{"at":1798607065744,"id":257709936877568} | in the layout of web    | 2026-12-30
			1212161512341262336                    | in the layout of tweets | 2020-01-01
			132000000000000000 and then ID         | as a decimal number.    | 2026-12-30
			{017F22E2-79B0-7CC3-98C4-DC0C0C07398F} | as a UUIDv7             | 2022-02-22 19:22:22
			""")
	void takesTheLikeliestTimeOfAnyLayout(String text, String read, String time) {
		paste(text);
		assertThat(shown()).containsEntry("id-doubt", "");
		assertThat(shown().get("id-read")).contains(read);
		assertThat(shown().get("id-time")).startsWith(time);
	}

	@ParameterizedTest
	@CsvSource(delimiter = '|', textBlock = """
			2026                                 | 2026                | first days after the epoch
			GET :8080/orders/8388636672 200      | 8388636672          | first days after the epoch
			%228388636672%22                     | 8388636672          | first days after the epoch
			id=0000-007t-oow0-0;                 | 8388636672          | first days after the epoch
			1234567890123                        | 1234567890123       | first days after the epoch
			1798607065744                        | 1798607065744       | Unix time in milliseconds
			1798607065744000000                  | 1798607065744000000 | Unix time in nanoseconds
			9223372036854775805                  | 9223372036854775805 | in the future
			03bb2cc3-d800-7cc3-98c4-dc0c0c07398f | 03bb2cc3            | in the future
			""")
	void neverShowsAnUnlikelyTimeWithoutADoubt(String text, String id, String doubt) {
		paste(text);
		assertThat(shown().get("id")).startsWith(id);
		assertThat(shown().get("id-doubt")).contains("No likely id was found.", doubt);
	}

	@ParameterizedTest
	@CsvSource(delimiter = '|', textBlock = """
			2026-12-30T05:04:25.123456789Z INFO 4711 --- Tomcat started on port 8080 | No id was found
			192.168.100.200 GET /health 200      | No id was found
			{"time":1798607065744,"level":"INFO"} | No id was found in that. 1798607065744 looks like a Unix time
			1798607065744000000 INFO started     | No id was found
			trace=4bf92f3577b34da6a3ce929d0e0e4736 | No id was found
			../../orders                         | No id was found
			83886x36672                          | No id was found
			' '                                  | Paste an id first
			3E+17                                | has been rounded
			2.63895E+17                          | has been rounded
			row 17: 2,6389497536561562e17        | has been rounded
			9223372036854775808                  | is too large
			id=-ID                               | is negative
			12.5                                 | is a fraction
			017f22e2-79b0-4cc3-98c4-dc0c0c07398f | a UUID of version 4
			ord_4wj80w9t6jter3hq612aredpk        | the wrong length
			""")
	void saysWhyThereIsNoId(String text, String reason) {
		paste(text);
		assertThat(shown().get("id-error")).contains(reason);
		assertThat(shown().get("id")).isEmpty();
	}

	@Test
	void anIdThatMakesSenseOnlyBitReversedIsShownSoWithADoubt() {
		paste(String.valueOf(BitReversal.reverse(ID + 1)));
		assertThat(shown()).containsEntry("id-time", MADE);
		assertThat(shown().get("id-doubt")).contains("only if the id was stored bit-reversed");
	}

	@Test
	void saysHowManyNumbersWereLeftOut() {
		paste("{\"time\":1798607065744,\"status\":200,\"id\":ID}");
		assertThat(this.page.text("id-left-out")).startsWith("One less likely number was left out.");
		paste(LongStream.range(0, 11).mapToObj((i) -> "" + (ID + (i << 22))).collect(Collectors.joining(" ")));
		assertThat(this.page.findAll("#readings button")).hasSize(8);
		assertThat(this.page.text("id-left-out")).startsWith("3 less likely numbers");
		paste("LIKE '%ID%'");
		assertThat(this.page.text("id-left-out")).isEmpty();
	}

	@Test
	void textPastTheLimitIsRefused() {
		paste("1".repeat(4097));
		assertThat(shown().get("id-error")).contains("over 4096 characters");
	}

	private void paste(String text) {
		this.page.paste(
				text.replace("ID", "" + ID).replace("BASE32", Base32.encode(ID)).replace("HEX", Long.toHexString(ID)));
	}

	/** Reads all that can be seen of the result in one call, as there are many rows. */
	@SuppressWarnings("unchecked")
	private Map<String, String> shown() {
		return (Map<String, String>) this.page.browser()
			.executeScript("""
					return Object.fromEntries(arguments[0].map((id) => document.getElementById(id))
						.map((it) => [it.id, it.checkVisibility() ? it.textContent : ""]))""",
					List.of("id", "id-time", "id-read", "id-doubt", "id-error"));
	}

}
