package com.example.console;

import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.logging.Level;

import dev.firn.id.servers.Programs;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.logging.LogType;

import org.springframework.boot.SpringApplication;
import org.springframework.http.HttpHeaders;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

class SecuredConsoleTests {

	private static final String HIDDEN = "ord_4wj80w9t6jter3hq612aredpkh";

	private static ChromeDriver browser;

	@BeforeAll
	static void openBrowser() {
		Optional<Path> chromium = Programs.find("chromium");
		Optional<Path> driver = Programs.find("chromedriver");
		assumeTrue(chromium.isPresent() && driver.isPresent(), "chromium and chromedriver are not both installed");
		// It opens only Firn's page, and cannot have its sandbox as root.
		browser = new ChromeDriver(
				new ChromeDriverService.Builder().usingDriverExecutable(driver.get().toFile()).build(),
				new ChromeOptions().setBinary(chromium.get().toFile())
					.addArguments("--headless", "--no-sandbox", "--disable-background-networking",
							"--disable-component-update"));
	}

	@AfterAll
	static void closeBrowser() {
		if (browser != null) {
			browser.quit();
		}
	}

	@ParameterizedTest
	@CsvSource(delimiter = '|',
			textBlock = """
					servlet  | /shop/ops/ids  | server.servlet.context-path=/shop firn.web.enabled=true
					reactive | /shop/ops/ids  | spring.webflux.base-path=/shop firn.web.enabled=true
					servlet  | /admin/ops/ids | management.server.port=0 management.server.base-path=/admin spring.profiles.active=spa
					reactive | /admin/ops/ids | management.server.port=0 management.server.base-path=/admin firn.web.enabled=true
					""")
	void worksWhereverItIsPut(String stack, String path, String settings) throws Exception {
		String all = settings + " spring.main.web-application-type=" + stack + " server.port=0 server.address=127.0.0.1"
				+ (settings.contains("management.server") ? " management.server.address=127.0.0.1" : "")
				+ " management.endpoints.web.base-path=/ops management.endpoints.web.path-mapping.firnconsole=ids"
				+ " management.endpoint.firnconsole.access=unrestricted spring.jackson.serialization.wrap-root-value=true";
		try (var context = SpringApplication.run(SecuredApplication.class,
				("--" + all.replace(" ", " --")).split(" "))) {
			int port = context.getEnvironment().getRequiredProperty("local.management.port", Integer.class);
			try (PrefixProxy proxy = new PrefixProxy(port,
					"Basic " + HttpHeaders.encodeBasicAuth("user", "secret", null))) {
				assertThatSecurityIsOn("http://127.0.0.1:" + port + path, proxy.url(path));
				assertThatThePageWorks(proxy.url(path), path.startsWith("/shop"));
			}
		}
	}

	private static void assertThatSecurityIsOn(String anonymous, String loggedIn) throws Exception {
		assertThat(send(HttpRequest.newBuilder(URI.create(anonymous + "?part=state"))).statusCode()).isEqualTo(401);
		assertThat(send(HttpRequest.newBuilder(URI.create(loggedIn))).headers().firstValue("Content-Security-Policy"))
			.hasValue(SecuredApplication.POLICY);
		assertThat(send(HttpRequest.newBuilder(URI.create(loggedIn))
			.header("Content-Type", "application/json")
			.POST(BodyPublishers.ofString("{\"id\":\"" + HIDDEN + "\"}"))).statusCode()).as("with no token")
			.isIn(401, 403);
	}

	private static void assertThatThePageWorks(String url, boolean sharesItsPortWithTheApi) {
		// Reading the log empties it of the last page's complaints about its closed
		// server.
		browser.get("about:blank");
		browser.manage().logs().get(LogType.BROWSER);
		browser.get(url);
		awaitText("verdict", "Issuing");
		awaitText("fleet", "this node");
		assertThat(browser.findElement(By.id("status")).getCssValue("border-top-width")).isEqualTo("4px");
		assertThat(browser.manage().logs().get(LogType.BROWSER).getAll())
			.noneMatch((entry) -> entry.getLevel().equals(Level.SEVERE));
		browser.findElement(By.id("pasted")).sendKeys(HIDDEN, Keys.ENTER);
		awaitText("id", "8388636672");
		assertThat(browser.findElement(By.id("make")).isDisplayed()).isEqualTo(sharesItsPortWithTheApi);
		if (sharesItsPortWithTheApi) {
			browser.findElement(By.id("make")).click();
			awaitText("id-read", "Made by this node.");
		}
	}

	private static HttpResponse<String> send(HttpRequest.Builder request) throws Exception {
		return HttpClient.newHttpClient()
			.send(request.version(HttpClient.Version.HTTP_1_1).build(), BodyHandlers.ofString());
	}

	private static void awaitText(String id, String expected) {
		await().atMost(Duration.ofMinutes(1))
			.untilAsserted(() -> assertThat(browser.findElement(By.id(id)).getText())
				.as(() -> browser.findElement(By.tagName("main")).getText())
				.contains(expected));
	}

}
