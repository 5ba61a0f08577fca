package dev.firn.sample;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;

import javax.sql.DataSource;

import dev.firn.id.IdLayout;
import dev.firn.id.SnowflakeGenerator;
import dev.firn.id.Zone;
import dev.firn.id.form.Base32;
import dev.firn.id.form.BitReversal;
import dev.firn.id.jdbc.JdbcLedger;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.jdbc.core.JdbcTemplate;

import static org.assertj.core.api.Assertions.assertThat;

/** The console of one node in Chromium. */
class ConsoleIT extends RunningSample {

	private static ConsolePage page;

	@Autowired
	private DataSource database;

	@Autowired
	private SnowflakeGenerator generator;

	@BeforeAll
	static void openBrowser() {
		page = new ConsolePage();
	}

	@AfterAll
	static void closeBrowser() {
		if (page != null) {
			page.close();
		}
	}

	@BeforeEach
	void openConsole() {
		page.open(url("/"));
		page.awaitText("verdict", "Issuing ids");
	}

	@Test
	void anIdIsMadeAndShownAsBits() {
		page.find("make").click();
		page.awaitText("id-node-note", "zone east");
		long id = Long.parseLong(page.text("id"));
		assertThat(IdLayout.DEFAULT.decode(id).node()).isEqualTo(this.generator.status().number());
		assertThat(Long.parseLong(page.find("bits").getDomProperty("textContent"), 2)).isEqualTo(id);
		assertThat(List.of("time", "node", "counter")).map((part) -> page.findAll("#bits ." + part).size())
			.containsExactly(41, 10, 12);
	}

	@Test
	void theLatestInvoiceNumberIsShownAndItsScopeStaysText() throws Exception {
		send("POST", url("/invoices"), "{\"shop\":\"<i>Ada</i>\"}");
		page.awaitText("series", "-000001", "invoices", "For <i>Ada</i>");
	}

	@Test
	void aPastedIdIsDecodedToItsLastBit() {
		page.paste(" \"9223372036854775805\" ");
		page.awaitText("id", "9223372036854775805");
		assertThat(List.of("id-time", "id-node", "id-counter")).map(page::text)
			.containsExactly("2094-09-07 15:47:35.551 UTC", "1023", "4093");
		assertThat(page.find("bits").getDomProperty("textContent")).isEqualTo("0" + "1".repeat(61) + "01");
	}

	@Test
	void thirteenDigitsAreOfferedAsANumberAndAsBase32() {
		page.paste("0000000000123");
		assertThat(page.text("id")).isEqualTo(String.valueOf(Base32.decode("0000000000123")));
		page.paste("1234567890123");
		assertThat(page.text("id")).isEqualTo("1234567890123");
		page.findAll("#readings button").get(1).click();
		assertThat(page.text("id")).isEqualTo(String.valueOf(Base32.decode("1234567890123")));
		assertThat(page.find("pasted").getDomAttribute("inputmode")).as("a keyboard with letters").isNull();
	}

	@Test
	void aUuidV7ShowsItsTime() {
		page.paste("{017F22E2-79B0-7CC3-98C4-DC0C0C07398F}");
		assertThat(page.text("id-result"))
			.contains("017f22e2-79b0-7cc3-98c4-dc0c0c07398f", "2022-02-22 19:22:22.000 UTC")
			.doesNotContain("Counter");
	}

	@Test
	void anIdFromTheFutureIsFlaggedAndOfferedBitReversed() {
		page.paste(String.valueOf(BitReversal.reverse(8388636673L)));
		assertThat(page.text("id-doubt")).contains("in the future", "another layout", "bit-reversed");
		page.findAll("#readings button").get(1).click();
		assertThat(page.text("id")).isEqualTo("8388636673");
		assertThat(page.text("id-doubt")).contains("first days after the epoch");
	}

	@Test
	void aHiddenIdStaysHiddenByDefault() throws Exception {
		String hidden = "ord_4wj80w9t6jter3hq612aredpkh";
		page.paste(hidden);
		assertThat(page.text("id-error")).contains("management.endpoint.firnconsole.access=unrestricted");
		for (String path : List.of("/", "/actuator/firnconsole")) {
			assertThat(send("POST", url(path), "{\"id\":\"" + hidden + "\"}").statusCode()).isEqualTo(405);
		}
	}

	@Test
	void movingTheSplitChangesTheFiguresAndTheYaml() {
		assertThat(List.of("years", "nodes", "rate")).map(page::text)
			.containsExactly("69.7 years", "1,024", "4,096,000");
		page.find("node-bits").sendKeys(Keys.LEFT, Keys.LEFT);
		page.find("counter-bits").sendKeys(Keys.RIGHT);
		assertThat(List.of("years", "nodes", "rate")).map(page::text)
			.containsExactly("139.4 years", "256", "8,192,000");
		assertThat(page.text("yaml")).contains("time-bits: 42", "node-bits: 8", "counter-bits: 13");
		page.find("copy-yaml").click();
		page.browser().setPermission("clipboard-read", "granted");
		page.await(() -> assertThat((String) page.browser().executeScript("return navigator.clipboard.readText()"))
			.startsWith("firn:\n  layout:\n    epoch: 2025-01-01T00:00:00Z\n    time-bits: 42\n"));
		page.find("node-bits").sendKeys(Keys.END);
		assertThat(page.text("split-error")).contains("20 time bits", "run out already");
		assertThat(page.find("yaml").isDisplayed()).isFalse();
	}

	@Test
	void theFleetIsShownByZoneWithRunwaysAndNothingComesFromElsewhere() throws Exception {
		try (SnowflakeGenerator central = join("orders-2", new Zone("central", 341, 681));
				SnowflakeGenerator west = join("orders-3", new Zone("west", 682, 1023))) {
			page.find("make").click();
			page.awaitText("fleet", "orders-3");
			assertThat(page.text("fleet")).containsSubsequence("east", "orders-1", "this node", "central",
					central.status().number() + "\norders-2", "Alive", "heartbeat", "ago", "runway", "min", "west",
					west.status().number() + "\norders-3");
			photograph("healthy");
		}
		assertThat((List<?>) page.browser()
			.executeScript("return performance.getEntriesByType('resource').map(r => r.name)")).isNotEmpty()
			.allMatch((name) -> name.toString().startsWith(url("/")));
	}

	@Test
	void hostAndZoneNamesAreOnlyText() throws Exception {
		String host = "<img src=x onerror=\"document.title='run'\">" + "w".repeat(28);
		String zone = "</h3><script>document.title='run'</script>";
		try (SnowflakeGenerator other = join(host, new Zone(zone, 0, 1023))) {
			page.awaitText("fleet", host);
			assertThat(page.text("fleet")).contains(zone);
			assertThat(page.findAll("main img, main script")).isEmpty();
			photograph("odd-names");
		}
	}

	@Test
	void aClockStepShowsWithoutAReloadAndClearsAgain() throws Exception {
		try (AutoCloseable fault = clockBehind()) {
			page.awaitText("verdict", "Not issuing ids");
			assertThat(page.text("facts")).contains("30 s behind");
			assertThat(page.text("findings")).containsSubsequence("The clock is behind", "Since 20", "stepped back",
					"What to do: Correct the clock");
			page.find("make").click();
			page.awaitText("id-error", "Try again in 30 s.");
			photograph("unhealthy");
		}
		page.awaitText("verdict", "Issuing ids");
		assertThat(page.text("findings")).isEmpty();
		page.awaitText("id-empty", "The node is back.");
	}

	@Test
	void aLedgerThatFailsTakesOnlyTheFleetAway() throws Exception {
		JdbcTemplate sql = new JdbcTemplate(this.database);
		sql.execute("ALTER TABLE firn_node ALTER COLUMN holder RENAME TO gone");
		try {
			this.clock.advance(Duration.ofSeconds(10));
			page.awaitText("verdict", "Issuing, with warnings");
			page.awaitText("findings", "Calls to the ledger fail", "The grant cannot be renewed",
					"What to do: Bring the ledger back within");
			page.awaitText("fleet-empty", "The ledger cannot be read.");
			page.find("make").click();
			page.awaitText("id-node-note", "zone east");
			photograph("no-ledger");
		}
		finally {
			sql.execute("ALTER TABLE firn_node ALTER COLUMN gone RENAME TO holder");
			this.clock.advance(Duration.ofSeconds(10));
		}
	}

	@Test
	void aNodeThatDoesNotAnswerIsNotShownAsHealthy() {
		page.browser().executeCdpCommand("Network.enable", Map.of());
		page.browser().executeCdpCommand("Network.setBlockedURLs", Map.of("urls", List.of("*")));
		try {
			page.awaitText("verdict", "No answer");
			assertThat(page.text("facts")).isEmpty();
		}
		finally {
			page.browser().executeCdpCommand("Network.setBlockedURLs", Map.of("urls", List.of()));
		}
		page.awaitText("verdict", "Issuing ids");
	}

	private SnowflakeGenerator join(String holder, Zone zone) {
		return SnowflakeGenerator.builder().ledger(new JdbcLedger(this.database)).holder(holder).zone(zone).start();
	}

	private static void photograph(String name) throws IOException {
		page.photograph(name, ConsolePage.DESKTOP);
		page.photograph(name, ConsolePage.PHONE);
	}

}
