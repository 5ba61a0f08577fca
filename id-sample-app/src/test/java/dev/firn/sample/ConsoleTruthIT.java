package dev.firn.sample;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

import dev.firn.id.IdUnavailableException;
import dev.firn.id.ManualClock;
import dev.firn.id.SnowflakeGenerator;
import dev.firn.id.block.BlockCounters;
import dev.firn.id.incident.Incident;
import dev.firn.id.incident.Incident.Kind;
import dev.firn.id.internal.IncidentLog;
import dev.firn.sample.RequestFaults.Fault;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.Keys;
import org.openqa.selenium.Rectangle;

import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.test.annotation.DirtiesContext;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

/**
 * What the console says when requests fail, the browser's clock is wrong, or a part of
 * the node stops. The tests that leave a mark on the node come last.
 */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
@DirtiesContext
class ConsoleTruthIT extends ThreeLayouts {

	private static final int LAST = Order.DEFAULT + 1;

	@Autowired
	private RequestFaults requests;

	@Autowired
	private ManualClock clock;

	@Autowired
	private SnowflakeGenerator generator;

	@Autowired
	private BlockCounters counters;

	@Autowired
	private JdbcTemplate sql;

	@BeforeEach
	void openConsole() {
		this.page.open(url());
		this.page.awaitText("fleet", "this node");
	}

	@ParameterizedTest
	@ValueSource(strings = { "part=", "likely.js", "console.css" })
	void thePageRecoversFromFilesThatDidNotArrive(String files) {
		try (Fault fault = this.requests.fail(files)) {
			this.page.browser().get(url());
			this.page.await(() -> assertThat(fault.hits()).isPositive());
		}
		this.page.await(() -> assertThat(this.page.browser().executeScript("""
				const status = document.getElementById("status");
				return status && `${status.className} ${getComputedStyle(status).borderTopWidth}`"""))
			.isEqualTo("good 4px"));
	}

	@Test
	void aFailedCallIsNotTakenForARecoveryAndTheChosenLayoutStays() {
		this.page.find("id-generator").sendKeys("web");
		try (Fault fault = this.requests.fail("/v1/ids")) {
			this.page.find("make").click();
			this.page.awaitText("id-error", "502");
			// That is longer than the page would take to reload itself, too.
			this.page.awaitAnswers(4);
			assertThat(this.page.text("id-error")).contains("502");
		}
		this.page.find("make").click();
		this.page.awaitText("id-result", "Made by this node, in the unnamed generator's layout.", "2026-12-30 06:00");
		assertThat(this.page.find("id-generator").getDomProperty("value")).isEqualTo("web");
	}

	@Test
	void dataThatHasStoppedArrivingLooksStale() throws IOException {
		try (Fault fault = this.requests.hold("part=fleet")) {
			this.page.awaitText("fleet-stale", "This list is stale");
			assertThat(this.page.text("fleet")).contains("checkout-service", "Unknown").doesNotContain("Alive", "ago");
			assertThat(this.page.text("status")).doesNotContain("Nothing needs attention");
			this.page.photograph("stale", ConsolePage.PHONE);
		}
		this.page.awaitText("fleet", "Alive");
		this.page.awaitText("summary", "Nothing needs attention.");
	}

	@Test
	void aFreshIdIsNotFlaggedByABrowserWhoseClockIsBehind() {
		setBrowsersClock("2025-06-01");
		this.page.paste(String.valueOf(this.generator.nextId()));
		assertThat(this.page.text("id-result")).contains("2026-12-30 06:00").doesNotContain("future");
	}

	@Test
	void onAPhoneAFingerThatLandsOnASliderOnlyScrolls() {
		this.page.resize(ConsolePage.PHONE, 760);
		String yaml = this.page.text("yaml");
		this.page.browser().executeScript("scrollTo(0, document.documentElement.scrollHeight)");
		Rectangle before = this.page.onScreen(this.page.find("node-bits"));
		int x = before.x + before.width * 4 / 5;
		this.page.touch("touchStart", x, before.y + 20);
		for (int step = 1; step <= 6; step++) {
			this.page.touch("touchMove", x + step, before.y + 20 + 20 * step);
			assertThat(this.page.text("nodes")).isEqualTo("1,024");
		}
		this.page.lift();
		this.page.await(() -> assertThat(this.page.onScreen(this.page.find("node-bits")).y).isGreaterThan(before.y));
		assertThat(this.page.text("yaml")).isEqualTo(yaml);
		assertThat(this.page.find("node-bits").getDomProperty("value")).isEqualTo("10");
	}

	@Test
	void onAPhoneATapMovesASliderAndNoPlanOutgrowsALedger() {
		this.page.find("counter-bits").sendKeys(Keys.HOME);
		this.page.resize(ConsolePage.PHONE, 760);
		this.page.browser().executeScript("scrollTo(0, document.documentElement.scrollHeight)");
		Rectangle slider = this.page.onScreen(this.page.find("node-bits"));
		this.page.touch("touchStart", slider.x + slider.width * 59 / 100, slider.y + 20);
		this.page.lift();
		this.page.awaitText("yaml", "node-bits: 18");
		assertThat(this.page.text("nodes")).isEqualTo("100,000");
	}

	@Test
	@Order(LAST)
	void aCopyIsOneCauseWhateverTheBrowsersClockSays() throws IOException {
		Instant at = this.clock.instant().minusSeconds(60);
		((IncidentLog) this.generator.incidents())
			.remember(List.of(new Incident(Kind.STORE_COPIED, at, null, null, null, null),
					new Incident(Kind.STORE_COPIED, at.plusSeconds(1), null, "orders", 4001L, 10_004_000L),
					new Incident(Kind.STORE_COPIED, at.plusSeconds(9), null, "parcels", 71L, 10_000_070L),
					new Incident(Kind.STORE_COPIED, at.plusSeconds(9), null, "parcels", 6L, null)));
		setBrowsersClock("2030-01-01");
		this.page.awaitText("status", "Issuing, with warnings", "The database is a copy", "Since 2026-12-30 05:59:00");
		assertThat(this.page.findAll("#findings li")).hasSize(1);
		assertThat(this.page.findAll("#incidents li")).hasSize(1);
		assertThat(this.page.text("incidents")).containsSubsequence("unless the same dump is restored a second time",
				"Counter orders", "id BETWEEN 4001 AND 10004000", "Counter parcels", "id BETWEEN 71 AND 10000070",
				"Series parcels: goes on from 6.");

		this.page.paste("263894975365615616 at 1798607065744");
		this.page.photograph("copy", ConsolePage.DESKTOP);
		this.page.photograph("copy", ConsolePage.PHONE);
		assertThat(this.page.findAll("a, button, input, select, summary")).filteredOn((it) -> it.isDisplayed())
			.hasSizeGreaterThan(10)
			.allSatisfy((control) -> assertThat(Math.min(control.getRect().width, control.getRect().height))
				.as(control.getAccessibleName())
				.isGreaterThanOrEqualTo(44));
		assertThat(this.page.findAll("#facts dd").get(0).getRect().width).isGreaterThan(240);
		assertThat(this.page.findAll("#fleet .name").get(0).getRect().width).isGreaterThan(240);

		this.clock.advance(Duration.ofDays(8));
		this.page.awaitText("status", "Issuing ids", "An older incident left ids to check");
		assertThat(this.page.text("incidents")).contains("id BETWEEN 4001 AND 10004000");
	}

	@Test
	@Order(LAST + 1)
	void aRunwayThatHasEndedIsNotSaidToIssue() {
		// The named generators run on the machine's clock, and have runway left.
		this.sql.execute("ALTER TABLE firn_node ALTER COLUMN holder RENAME TO gone");
		try {
			this.clock.advance(Duration.ofMinutes(1));
			this.page.awaitText("status", "Issuing in part", "calls to the unnamed generator are refused",
					"Calls to the ledger fail", "The runway has ended.");
			assertThat(this.page.findAll("#findings .bad")).hasSize(1);
		}
		finally {
			this.sql.execute("ALTER TABLE firn_node ALTER COLUMN gone RENAME TO holder");
			this.clock.advance(Duration.ofSeconds(10));
		}
	}

	@Test
	@Order(LAST + 2)
	void aCounterThatHaltsIsNotSaidToStopIds() throws IOException {
		this.counters.next("invoices");
		this.sql.execute("UPDATE firn_block SET last_taken = 0 WHERE counter_name = 'invoices'");
		assertThatExceptionOfType(IdUnavailableException.class).isThrownBy(() -> this.counters.next("invoices"));
		this.page.awaitText("status", "Issuing in part", "calls to counter invoices are refused. The rest go on.",
				"Counter invoices has halted", "above every number in use");
		this.page.photograph("halted", ConsolePage.DESKTOP);
	}

	private void setBrowsersClock(String date) {
		this.page.browser().executeScript("const time = Date.parse(arguments[0]); Date.now = () => time", date);
	}

}
