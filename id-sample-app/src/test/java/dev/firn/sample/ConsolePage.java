package dev.firn.sample;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;

import org.awaitility.Awaitility;
import org.awaitility.core.ThrowingRunnable;
import org.openqa.selenium.By;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.Rectangle;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;

import org.springframework.core.io.ClassPathResource;

import static org.assertj.core.api.Assertions.assertThat;

/** The console in Chromium, which leaves its pictures in target/screenshots. */
public final class ConsolePage implements AutoCloseable {

	public static final int DESKTOP = 1200;

	public static final int PHONE = 360;

	private final ChromeDriver browser;

	/** Skips the calling test if there is no browser to drive. */
	public ConsolePage() {
		Browser.assumeInstalled();
		this.browser = Browser.open();
	}

	public ChromeDriver browser() {
		return this.browser;
	}

	public void open(String url) {
		resize(DESKTOP, 900);
		this.browser.get(url);
		awaitText("facts", "Layout");
	}

	/** Puts the text in at one stroke, as a paste does, and decodes it. */
	public void paste(String text) {
		this.browser.executeScript("""
				const field = document.getElementById("pasted");
				field.value = arguments[0];
				field.form.requestSubmit();""", text);
	}

	public WebElement find(String id) {
		return this.browser.findElement(By.id(id));
	}

	public List<WebElement> findAll(String selector) {
		return this.browser.findElements(By.cssSelector(selector));
	}

	/** Returns what can be seen of the element. */
	public String text(String id) {
		return find(id).getText();
	}

	public void awaitText(String id, String... inOrder) {
		await(() -> assertThat(text(id)).containsSubsequence(inOrder));
	}

	public void await(ThrowingRunnable assertion) {
		Awaitility.await()
			.pollDelay(Duration.ZERO)
			.pollInterval(Duration.ofMillis(100))
			.pollInSameThread()
			.atMost(Duration.ofSeconds(90))
			.untilAsserted(assertion);
	}

	/** Waits until the page has asked for the node's state so many more times. */
	public void awaitAnswers(int count) {
		this.browser.executeScript("performance.clearResourceTimings()");
		await(() -> assertThat((Long) this.browser.executeScript(
				"return performance.getEntriesByType('resource').filter(({ name }) => name.endsWith('=state')).length"))
			.isGreaterThanOrEqualTo(count));
	}

	public Rectangle onScreen(WebElement element) {
		Rectangle box = element.getRect();
		int scrolled = ((Number) this.browser.executeScript("return scrollY")).intValue();
		return new Rectangle(box.x, box.y - scrolled, box.height, box.width);
	}

	public void touch(String type, int x, int y) {
		this.browser.executeCdpCommand("Input.dispatchTouchEvent",
				Map.of("type", type, "touchPoints", List.of(Map.of("x", x, "y", y))));
	}

	public void lift() {
		this.browser.executeCdpCommand("Input.dispatchTouchEvent",
				Map.of("type", "touchEnd", "touchPoints", List.of()));
	}

	public void resize(int width, long height) {
		this.browser.executeCdpCommand("Emulation.setDeviceMetricsOverride",
				Map.of("width", width, "height", height, "deviceScaleFactor", 1, "mobile", false));
	}

	public void prefer(String colorScheme) {
		this.browser.executeCdpCommand("Emulation.setEmulatedMedia",
				Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", colorScheme))));
	}

	/** Takes the whole page at a width into which it must fit. */
	public void photograph(String name, int width) throws IOException {
		resize(width, 100);
		resize(width, (Long) this.browser.executeScript("return document.documentElement.scrollHeight"));
		Path directory = Files.createDirectories(Path.of("target/screenshots"));
		Files.write(directory.resolve(name + "-" + width + ".png"), this.browser.getScreenshotAs(OutputType.BYTES));
		assertThat(this.browser.executeScript("return document.documentElement.scrollWidth")).isEqualTo((long) width);
	}

	/** Runs axe-core's rules: WCAG 2.2 up to AA, and its best practices. */
	public void assertAccessible() throws IOException {
		if (!Boolean.TRUE.equals(this.browser.executeScript("return 'axe' in window"))) {
			this.browser.executeScript(new ClassPathResource("axe.min.js").getContentAsString(StandardCharsets.UTF_8));
		}
		assertThat((List<?>) this.browser.executeScript(
				"""
						return axe.run({ rules: { "target-size": { enabled: true } } }).then(({ violations }) =>
							violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id} ${node.target} ${node.failureSummary}`)))
						"""))
			.isEmpty();
	}

	@Override
	public void close() {
		this.browser.quit();
	}

}
