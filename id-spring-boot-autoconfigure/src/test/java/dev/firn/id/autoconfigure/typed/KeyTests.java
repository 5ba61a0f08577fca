package dev.firn.id.autoconfigure.typed;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

import com.example.desk.Desks;
import com.example.hidden.OrderId;
import com.example.typed.Shop;
import dev.firn.id.autoconfigure.FirnAutoConfiguration;
import dev.firn.id.autoconfigure.FirnFormAutoConfiguration;
import dev.firn.id.autoconfigure.properties.FirnFailureAnalyzer;
import dev.firn.id.entity.Ids;
import dev.firn.id.form.PublicIds;
import dev.firn.id.ledger.Ledger;
import dev.firn.id.ledger.MemoryLedger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

import org.springframework.beans.factory.DisposableBean;
import org.springframework.beans.factory.support.BeanDefinitionRegistry;
import org.springframework.boot.LazyInitializationBeanFactoryPostProcessor;
import org.springframework.boot.actuate.endpoint.SanitizableData;
import org.springframework.boot.autoconfigure.AutoConfigurationPackages;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.context.properties.source.ConfigurationPropertySources;
import org.springframework.boot.diagnostics.FailureAnalysis;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.context.ApplicationContextInitializer;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.env.MapPropertySource;
import org.springframework.core.env.StandardEnvironment;
import org.springframework.core.env.SystemEnvironmentPropertySource;
import org.springframework.mock.env.MockEnvironment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

/** The consumer project has the rest: JSON, URLs and endpoints on each Boot line. */
@ExtendWith(OutputCaptureExtension.class)
class KeyTests {

	private static final String KEY = "AAECAwQFBgcICQoLDA0ODw==";

	private static final String OLDER = "AAECAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGxwdHh8=";

	private static final String START_OF_BOTH = "AAECAwQF";

	private static final long NUMBER = 8388636672L;

	private static final String TEXT = "ord_4wj80w9t6jter3hq612aredpkh";

	private static final String OLDER_TEXT = "ord_1fgjramkc2zekw032vzwtzb1mr";

	private final ApplicationContextRunner withoutTypes = new ApplicationContextRunner()
		.withConfiguration(AutoConfigurations.of(FirnAutoConfiguration.class, FirnFormAutoConfiguration.class,
				FirnTypedIdAutoConfiguration.class))
		.withBean(Ledger.class, MemoryLedger::new);

	private final ApplicationContextRunner runner = this.withoutTypes.withInitializer(scanning("com.example.hidden"));

	static Stream<Map<String, Object>> spellings() {
		return Stream.of(Map.of("FIRN_PUBLIC_ID_KEYS", KEY + "," + OLDER),
				Map.of("FIRN_PUBLICID_KEYS", "\" " + KEY + " , " + OLDER + ",\"\n"),
				Map.of("FIRN_PUBLICID_KEYS_0", KEY.replace("=", ""), "FIRN_PUBLICID_KEYS_1", "'" + OLDER + "'"),
				Map.of("FIRN_PUBLIC_ID_KEYS_0", KEY, "FIRN_PUBLIC_ID_KEYS_1", OLDER),
				Map.of("FIRN_PUBLIC_ID_KEYS", "${NEW_KEY},${OLD_KEY},${NO_KEY:}", "NEW_KEY", KEY, "OLD_KEY", OLDER));
	}

	@ParameterizedTest
	@MethodSource("spellings")
	void theFirstKeyEncodesAndAllDecode(Map<String, Object> variables) {
		this.runner
			.withInitializer((context) -> context.getEnvironment()
				.getPropertySources()
				.addFirst(new SystemEnvironmentPropertySource(
						StandardEnvironment.SYSTEM_ENVIRONMENT_PROPERTY_SOURCE_NAME, variables)))
			.run((context) -> {
				PublicIds codec = context.getBean(PublicIds.class);
				assertThat(codec.encode("ord", NUMBER)).isEqualTo(TEXT);
				assertThat(codec.decode("ord", OLDER_TEXT)).isEqualTo(NUMBER);
			});
	}

	@ParameterizedTest
	@ValueSource(strings = { "firn.namespace=default", "firn.public-id.keys=", "firn.enabled=false" })
	void aHiddenTypeWithNoKeyStopsEvenALazyStart(String property) {
		assertThat(report(this.runner.withPropertyValues(property)
			.withInitializer((context) -> context
				.addBeanFactoryPostProcessor(new LazyInitializationBeanFactoryPostProcessor()))))
			.contains("OrderId is hidden", "openssl rand -base64 32", "firn.public-id.keys");
	}

	@Test
	void thereIsNoDefaultKeyAndOtherTypesNeedNone() {
		this.withoutTypes.withInitializer(scanning("com.example.typed")).run((context) -> {
			assertThat(context).doesNotHaveBean(PublicIds.class);
			assertThat(context.getBean(IdForms.class).print(new Shop.EventId(NUMBER))).isEqualTo("evt_0000007t00w00");
		});
	}

	@ParameterizedTest
	@CsvSource(delimiter = '|', textBlock = """
			keys=KEY,AAECAwQFBgcI   | Key 2 of firn.public-id.keys has 9 bytes
			keys=KEY KEY            | Key 1 of firn.public-id.keys is not base64
			keys=KEY,${UNSET_KEY}   | Key 2 of firn.public-id.keys has a placeholder
			keys=LONG               | has 4800 characters
			keys[1]=KEY             | is not a list
			keys.first=KEY          | is not a Firn property
			key=KEY                 | Did you mean firn.public-id.keys
			prefixes.ord.keys=KEY,AAECAwQFBgcI | Key 2 of firn.public-id.prefixes.ord.keys has 9 bytes
			prefixes.ord.keys=      | firn.public-id.prefixes.ord.keys is empty
			prefixes.ord.key=KEY    | Did you mean firn.public-id.prefixes.<prefix>.keys
			prefixes.ord=KEY        | Did you mean firn.public-id.prefixes.<prefix>.keys
			""")
	void aBadKeyIsRefusedAndNotShown(String property, String cause, CapturedOutput log) {
		String report = report(this.runner.withPropertyValues(
				"firn.public-id." + property.replaceAll("\\bKEY", KEY).replace("LONG", KEY.repeat(200))));
		assertThat(report).contains(cause).doesNotContain(START_OF_BOTH);
		assertThat(log).doesNotContain(START_OF_BOTH);
	}

	@Test
	void theApplicationsOwnCodecIsUsedAndIdleKeysAreReported(CapturedOutput log) {
		PublicIds own = new PublicIds(new byte[16]);
		this.runner.withBean(PublicIds.class, () -> own)
			.withPropertyValues("firn.public-id.keys=" + KEY)
			.run((context) -> assertThat(context.getBean(IdForms.class).print(new OrderId(1)))
				.isEqualTo(own.encode("ord", 1))
				.isEqualTo(new OrderId(1).toString()));
		assertThat(log).contains("firn.public-id.keys has no effect").doesNotContain(START_OF_BOTH);
	}

	@Test
	void aKeyIsMaskedWhereverItStands() {
		KeyMask mask = new KeyMask(new MockEnvironment().withProperty("firn.public-id.keys", KEY));
		List<SanitizableData> data = List.of(new SanitizableData(null, "FIRN_PUBLICID_KEYS_1", OLDER),
				new SanitizableData(null, "VAULT_LINKS", KEY),
				new SanitizableData(null, "sun.java.command", "app.jar --firn.public-id.keys=" + OLDER),
				new SanitizableData(null, "firn.namespace", "orders"));
		assertThat(data).extracting((entry) -> mask.apply(entry).getValue())
			.containsExactly("******", "******", "******", "orders");
	}

	@Test
	void aConstructorsRefusalDoesNotShowAHiddenNumber() {
		this.runner.withPropertyValues("firn.public-id.keys=" + KEY)
			.run((context) -> assertThatIllegalArgumentException()
				.isThrownBy(() -> Ids.parse(OrderId.class, context.getBean(PublicIds.class).encode("ord", 13)))
				.withMessageContaining("does not allow")
				.withMessageNotContaining("13"));
	}

	@ParameterizedTest
	@ValueSource(strings = { "FIRN_PUBLIC_ID_PREFIXES_ORD_KEYS", "FIRN_PUBLICID_PREFIXES_ORD_KEYS",
			"FIRN_PUBLICID_PREFIXES_ORD_KEYS_0", "firn.public-id.prefixes.ord.keys",
			"firn.publicId.prefixes.ord.keys[0]" })
	void aPrefixWithKeysOfItsOwnNeedsNoOthers(String name) {
		Map<String, Object> setting = Map.of(name, KEY);
		this.runner
			.withInitializer((context) -> context.getEnvironment()
				.getPropertySources()
				.addFirst(name.startsWith("FIRN")
						? new SystemEnvironmentPropertySource(
								StandardEnvironment.SYSTEM_ENVIRONMENT_PROPERTY_SOURCE_NAME, setting)
						: new MapPropertySource("file", setting)))
			.run((context) -> {
				assertThat(context).doesNotHaveBean(PublicIds.class);
				assertThat(new OrderId(NUMBER)).hasToString(TEXT);
				assertThat(
						new KeyMask(context.getEnvironment()).apply(new SanitizableData(null, "VAULT", KEY)).getValue())
					.isEqualTo("******");
			});
	}

	@Test
	void theSharedKeyCannotForgeAPrefixWithKeysOfItsOwn(CapturedOutput log) {
		this.runner
			.withPropertyValues("firn.public-id.keys=" + OLDER, "firn.public-id.prefixes.ord.keys=" + KEY,
					"firn.public-id.prefixes.odr.keys=" + KEY)
			.run((context) -> {
				assertThat(Ids.parse(OrderId.class, TEXT)).isEqualTo(new OrderId(NUMBER));
				assertThatIllegalArgumentException().isThrownBy(() -> Ids.parse(OrderId.class, OLDER_TEXT))
					.withMessageContaining("unknown key");
			});
		assertThat(log).contains("prefixes.odr.keys is set, but no hidden id")
			.doesNotContain("prefixes.ord.keys is set");
	}

	@Test
	void theTextIsKnownFromTheFirstBeanToTheLastAndNoLonger() {
		OrderId id = new OrderId(NUMBER);
		List<String> seen = new ArrayList<>();
		this.runner.withPropertyValues("firn.public-id.keys=" + KEY).withBean(DisposableBean.class, () -> {
			seen.add(id.toString());
			return () -> seen.add(id.toString());
		}).run((context) -> assertThat(new OrderId(-1)).hasToString("ord_(invalid)"));
		assertThat(seen).containsExactly(TEXT, TEXT);
		assertThat(id).hasToString("ord_(no key)");
		assertThatIllegalStateException().isThrownBy(() -> Ids.parse(OrderId.class, TEXT))
			.withMessageContaining("no key");
	}

	@Test
	void aStartThatFailsLeavesNoKey() {
		this.runner.withPropertyValues("firn.public-id.keys=" + KEY).withBean(String.class, () -> {
			throw new IllegalStateException("Broken on purpose.");
		}).run((context) -> assertThat(context).hasFailed());
		assertThat(new OrderId(NUMBER)).hasToString("ord_(no key)");
	}

	@Test
	void contextsWithDifferentKeysBreakNoLinkOfEachOther() {
		OrderId id = new OrderId(NUMBER);
		this.runner.withPropertyValues("firn.public-id.keys=" + KEY).run((first) -> {
			IdForms forms = first.getBean(IdForms.class);
			this.runner.withPropertyValues("firn.public-id.keys=" + OLDER).run((second) -> {
				assertThat(id).hasToString(OLDER_TEXT);
				assertThat(forms.print(id)).isEqualTo(TEXT);
				assertThat(Stream.of(TEXT, OLDER_TEXT)).allMatch((link) -> Ids.parse(OrderId.class, link).equals(id));
				assertThatIllegalArgumentException().as("The newer one made no link with the other's key")
					.isThrownBy(() -> second.getBean(IdForms.class).parse(OrderId.class, TEXT));
			});
			assertThat(id).hasToString(TEXT);
			assertThat(forms.parse(OrderId.class, OLDER_TEXT)).isEqualTo(id);
		});
	}

	@Test
	void aContextWithNoKeyOrOtherTypesChangesNoText() {
		this.runner.withPropertyValues("firn.public-id.keys=" + KEY).run((first) -> {
			for (String keys : List.of("", OLDER)) {
				this.withoutTypes.withPropertyValues("firn.public-id.keys=" + keys).run((other) -> {
					assertThat(new OrderId(NUMBER)).hasToString(TEXT);
					assertThatIllegalArgumentException().isThrownBy(() -> Ids.parse(OrderId.class, OLDER_TEXT));
				});
			}
		});
	}

	@Test
	void aLibrarysTypeThatABeanMentionsIsCheckedAtStartUp() {
		ApplicationContextRunner desk = this.withoutTypes.withInitializer(scanning("com.example.desk"));
		assertThat(report(desk.withBean(Desks.Sound.class))).contains("OrderId is hidden, and there is no key");
		desk = desk.withPropertyValues("firn.public-id.keys=" + KEY);
		desk.withBean(Desks.Sound.class).run((context) -> assertThat(new OrderId(NUMBER)).hasToString(TEXT));
		assertThat(report(desk.withBean(Desks.Leaking.class))).contains("LoudId is hidden, but its toString() shows");
	}

	private static ApplicationContextInitializer<ConfigurableApplicationContext> scanning(String name) {
		return (context) -> AutoConfigurationPackages.register((BeanDefinitionRegistry) context.getBeanFactory(), name);
	}

	/** Returns the failure report and the stack trace that a debug log would add. */
	private static String report(ApplicationContextRunner runner) {
		StringWriter report = new StringWriter();
		runner.run((context) -> {
			assertThat(context).hasFailed();
			FailureAnalysis analysis = new FirnFailureAnalyzer(environment()).analyze(context.getStartupFailure());
			report.append(analysis.getDescription()).append(analysis.getAction());
			context.getStartupFailure().printStackTrace(new PrintWriter(report));
		});
		return report.toString();
	}

	private static MockEnvironment environment() {
		MockEnvironment environment = new MockEnvironment();
		ConfigurationPropertySources.attach(environment);
		return environment;
	}

}
