package dev.firn.drill;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.Stream;

import dev.firn.id.servers.PostgresServer;
import dev.firn.id.servers.Programs;
import dev.firn.sample.ConsolePage;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import org.openqa.selenium.Keys;
import org.openqa.selenium.Rectangle;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.interactions.Actions;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * The console in Chromium, on three nodes and PostgreSQL. One node is killed early, and
 * the tests after that fill the 30 s until it counts as silent.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class FleetConsoleIT {

	private ConsolePage page;

	private ThreeZones zones;

	private Node east;

	private Node central;

	private Node west;

	@BeforeAll
	void start() {
		PostgresServer.assumeInstalled();
		this.page = new ConsolePage();
		this.zones = new ThreeZones(Stream.generate(Programs::freePort).limit(4).toList());
		this.east = this.zones.nodes()
			.get("east")
			.launchedWith(CounterUser.class, "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC")
			.with("firn.generators.events.layout.preset=twitter", "firn.public-id.keys=AAECAwQFBgcICQoLDA0ODw==",
					"management.endpoints.web.exposure.include=health,firnconsole",
					"management.endpoint.firnconsole.access=unrestricted");
		this.central = this.zones.nodes().get("central");
		this.west = this.zones.nodes().get("west").withMovableClock();
		this.zones.nodes().values().forEach(Node::launch);
		this.zones.nodes().values().forEach(Node::ready);
	}

	@AfterAll
	void stop() {
		if (this.zones != null) {
			this.zones.close();
		}
		if (this.page != null) {
			this.page.close();
		}
	}

	@BeforeEach
	void openEast() {
		this.page.open(this.east.address().url("/actuator/firnconsole"));
		this.page.awaitText("fleet", "west");
	}

	@Test
	@Order(1)
	void aHealthyFleetShowsItsCountersAndGenerators() throws IOException {
		this.page.awaitText("status", "Issuing ids", "Nothing needs attention.");
		this.page.awaitText("fleet", "east", "this node", "Alive", "central", "Alive", "west", "Alive");
		this.page.awaitText("counters", "invoices", "In order", "numbers in memory", "parcels");
		assertThat(this.page.text("generators")).containsSubsequence("events", "Granted", "41/10/12, until 2080");
		this.page.find("make").click();
		this.page.awaitText("id-node-note", "zone east");
		this.page.photograph("fleet", ConsolePage.DESKTOP);

		this.page.find("fleet-generator").sendKeys("events");
		this.page.awaitText("fleet-count", "1 of 1,024");
		this.page.paste("8388636672");
		this.page.find("id-generator").sendKeys("events");
		this.page.awaitText("id-time", "2010-11-04 01:42:56.657 UTC");
	}

	@Test
	@Order(2)
	void theErrorAndThePlannerFollowANodeThatIsKilledAndReplaced() {
		this.page.open(this.central.address().url("/"));
		this.page.awaitText("yaml", "node-bits: 10");
		this.central.kill();
		this.page.find("make").click();
		this.page.awaitText("id-error", "The node does not answer.");
		this.page.awaitText("verdict", "No answer");

		try (Node successor = new Node("successor", this.central.address().port())) {
			successor.with("firn.layout.preset=javascript").launch().ready();
			this.page.awaitText("verdict", "Issuing ids");
			assertThat(this.page.text("id-error")).isEmpty();
			assertThat(this.page.text("yaml")).contains("node-bits: 5", "counter-bits: 7");
			this.page.paste("262163551370883073");
			assertThat(this.page.text("id-error")).contains("wider than the layout 41/5/7");
		}
	}

	@Test
	@Order(3)
	void aSlowNodeShowsAsBusyAndNotAsTheOldResult() {
		this.page.paste("8388636672");
		this.east.freeze();
		try {
			this.page.find("make").click();
			assertThat(this.page.text("id-empty")).isEqualTo("Waiting for the node…");
			assertThat(this.page.text("id")).isEmpty();
		}
		finally {
			this.east.thaw();
		}
		this.page.awaitText("id-read", "Made by this node.");
		assertThat(this.page.text("id-empty")).isEmpty();
	}

	@Test
	@Order(4)
	void aHiddenIdIsDecodedWhereAccessIsUnrestricted() {
		this.page.paste("https://shop.example/orders/ord_4wj80w9t6jter3hq612aredpkh");
		this.page.awaitText("id-result", "8388636672", "as a hidden public id");
		this.page.paste("ord_4wj80w9t6jter3hq612aredpkj");
		this.page.awaitText("id-error", "mistyped");
	}

	@Test
	@Order(5)
	void runwaysAreByTheLedgersClockWhenTheNodesIsWrong() {
		this.west.setClockBack(Duration.ofHours(3));
		try {
			this.west.awaitHealth("the step", (health) -> health.status() == 503);
			this.page.open(this.west.address().url("/"));
			this.page.awaitText("status", "Not issuing", "The clock is behind");
			this.page.awaitText("fleet", "east");
			assertThat(this.page.findAll("#fleet .runway").get(0).getText()).matches("runway \\d+ min.*");
			assertThat(since()).isAfter(Instant.now().minus(Duration.ofHours(1)));
		}
		finally {
			this.west.setClockBack(Duration.ZERO);
		}
	}

	@Test
	@Order(6)
	void aSelectedNameOutlivesTheRefreshAndARowAboveIt() {
		List<WebElement> holders = this.page.findAll("#fleet .holder");
		WebElement last = holders.get(holders.size() - 1);
		this.page.browser().executeScript("getSelection().selectAllChildren(arguments[0])", last);
		String name = last.getText();
		sql("INSERT INTO firn_node SELECT namespace, node_number - 1, format_version, 1, ceiling_ms, 'newcomer', "
				+ "zone_name, heartbeat_ms, released FROM firn_node WHERE zone_name = 'west'");
		this.page.awaitText("fleet", "west", "newcomer");
		sql("DELETE FROM firn_node WHERE holder = 'newcomer'");
		assertThat(selection()).isNotEmpty().isEqualTo(name);
	}

	@Test
	@Order(7)
	void theKeyboardAloneReachesEverythingAndCopiesWithoutTheClipboardApi() {
		this.page.browser().setPermission("clipboard-write", "denied");
		assertThat(this.page.text("fleet")).containsPattern("heartbeat \\d+ s ago");
		tabTo("What these words mean").sendKeys(Keys.ENTER);
		assertThat(this.page.text("words")).containsSubsequence("Runway\nHow long", "Quarantined\nThe number was");
		tabTo("Id to decode").sendKeys("1234567890123", Keys.ENTER);
		tabTo("1234567890123 as base32").sendKeys(Keys.SPACE);
		this.page.awaitText("id", "1228503247364293699");
		tabTo("Copy").sendKeys(Keys.ENTER);
		this.page.awaitText("copy-id", "Copied");
		assertThat(selection()).isEqualTo("1228503247364293699");
		tabTo("Node bits").sendKeys(Keys.LEFT);
		assertThat(this.page.text("nodes")).isEqualTo("512");
		this.page.find("pasted").sendKeys(Keys.chord(Keys.CONTROL, "a"), Keys.chord(Keys.CONTROL, "v"));
		assertThat(this.page.find("pasted").getDomProperty("value")).isEqualTo("1228503247364293699");
	}

	@Test
	@Order(8)
	void onAPhoneASliderIsLargeAndStaysUnderTheFinger() {
		this.page.resize(ConsolePage.PHONE, 760);
		WebElement slider = this.page.find("node-bits");
		// At the very end, where a page that shrinks has to scroll.
		this.page.browser().executeScript("scrollTo(0, document.documentElement.scrollHeight)");
		Rectangle box = this.page.onScreen(slider);
		assertThat(box.height).isGreaterThanOrEqualTo(44);
		assertThat(box.width).isGreaterThan(250);
		int y = box.y + box.height / 2;
		this.page.touch("touchStart", box.x + box.width / 3, y);
		for (int tenths : new int[] { 2, 0, 4, 5, 7, 10 }) {
			this.page.touch("touchMove", box.x + box.width * tenths / 10, y);
			assertThat(this.page.onScreen(slider)).isEqualTo(box);
		}
		this.page.lift();
		this.page.awaitText("split-error", "run out already");
		assertThat(this.page.onScreen(slider)).isEqualTo(box);
	}

	@Test
	@Order(9)
	void theKilledNodeTurnsSilent() {
		this.page.awaitText("fleet", "east", "Alive", "central", "Silent", "west");
		this.page.awaitText("status", "Issuing, with warnings", "A node is silent", "No heartbeat from", "What to do");
		assertThat(since()).isBefore(Instant.now().minusSeconds(25));
	}

	@Test
	@Order(10)
	void theLedgerStopsAndReturnsAndIncidentsAppear() throws IOException {
		long made = Long.parseLong(this.east.address().post("/v1/ids").text("id"));
		this.zones.database().stop();
		try {
			this.page.awaitText("fleet-empty", "The ledger cannot be read.");
			this.page.awaitText("findings", "Calls to the ledger fail");
			Instant since = since();
			this.page.browser()
				.executeScript("getSelection().selectAllChildren(document.querySelector('#findings code'))");
			String error = selection();
			this.page.awaitText("status", "Issuing, with warnings",
					"Counters invoices, orders, parcels have only the numbers in memory",
					"Bring the ledger back within");
			this.page.awaitAnswers(2);
			assertThat(this.page.findAll("#findings li")).map(WebElement::getText)
				.as("one cause, for two generators and three counters")
				.hasSize(1);
			assertThat(since()).isEqualTo(since);
			assertThat(selection()).isNotEmpty().isEqualTo(error);
			assertThat(this.page.text("counters")).doesNotContain("In order");
			this.page.photograph("outage", ConsolePage.DESKTOP);
		}
		finally {
			this.zones.database().startAgain();
		}
		// A lost record, a lost count, and another process's claim on this node's number.
		sql("""
				DELETE FROM firn_node WHERE namespace = 'events';
				UPDATE firn_block SET last_taken = 0 WHERE counter_name = 'invoices';
				UPDATE firn_node SET record_version = 1, holder = regexp_replace(holder, '~1:[^:]+', '~1:other'),
					heartbeat_ms = extract(epoch FROM now()) * 1000 WHERE zone_name = 'east'""");
		this.page.awaitText("incidents", "Generator events: The ledger lost the grant of number");
		this.page.awaitText("incidents", "Counter invoices went back", "Ids from 1 to 100", "id BETWEEN 1 AND 100");
		this.page.awaitText("incidents", "was in use twice", "NUMBER_SHARED");
		String condition = this.page.text("incidents")
			.lines()
			.filter((line) -> line.contains(">>"))
			.findAny()
			.orElseThrow();
		// A second earlier, so that it lies inside the range.
		long ofAnotherNode = (made ^ (1 << 12)) - (1000L << 22);
		assertThat(sql("SELECT id FROM unnest(ARRAY[" + made + ", " + ofAnotherNode + "]) id WHERE " + condition))
			.contains(String.valueOf(made))
			.doesNotContain(String.valueOf(ofAnotherNode));
		this.page.awaitText("fleet", "east", "this node", "Alive");
		this.page.await(() -> assertThat(this.page.text("findings")).contains("Some ids may exist twice")
			.doesNotContain("Calls to"));
	}

	@Test
	@Order(11)
	void theFullPageFitsAndPassesAxeInLightAndDark() throws IOException {
		this.page.awaitText("findings", "silent");
		this.page.findAll("summary").get(0).click();
		this.page.paste("1234567890123 and 9223372036854775805");
		this.page.findAll("#readings button").get(2).click();
		this.page.awaitText("id-doubt", "in the future");
		for (String scheme : List.of("dark", "light")) {
			this.page.prefer(scheme);
			for (int width : List.of(ConsolePage.PHONE, ConsolePage.DESKTOP)) {
				this.page.photograph("trouble-" + scheme, width);
				this.page.assertAccessible();
			}
		}
	}

	@Test
	@Order(12)
	void aRangeOutlivesItsReporterAndShowsOnEveryNode() {
		List<String> ranges = this.page.findAll("#incidents code").stream().map(WebElement::getText).toList();
		assertThat(ranges).hasSize(2);
		this.east.close();
		for (Node node : List.of(this.west, this.east.launch())) {
			this.page.open(node.ready().address().url("/"));
			this.page.awaitText("status", "Issuing, with warnings", "Some ids may exist twice");
			this.page.await(() -> assertThat(this.page.text("incidents")).contains(ranges));
		}
	}

	/** Reads the date of the first finding. */
	private Instant since() {
		String date = this.page.text("findings").replaceAll("(?s).*?Since (\\S+) (\\S+) UTC.*", "$1T$2");
		return LocalDateTime.parse(date).toInstant(ZoneOffset.UTC);
	}

	private WebElement tabTo(String name) {
		for (int presses = 0; presses < 12; presses++) {
			new Actions(this.page.browser()).sendKeys(Keys.TAB).perform();
			WebElement focused = this.page.browser().switchTo().activeElement();
			if (name.equals(focused.getAccessibleName())) {
				return focused;
			}
		}
		throw new AssertionError("The tab key does not reach " + name);
	}

	private String selection() {
		return (String) this.page.browser().executeScript("return getSelection().toString()");
	}

	private String sql(String statements) {
		return this.zones.database().psql("postgres", statements);
	}

}
