package dev.firn.id.autoconfigure.form;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

import dev.firn.id.TypedId;
import dev.firn.id.autoconfigure.FirnAutoConfiguration;
import dev.firn.id.autoconfigure.internal.binding.FirnFailureAnalyzer;
import dev.firn.id.autoconfigure.internal.form.IdForms;
import dev.firn.id.autoconfigure.internal.form.InvalidIdException;
import dev.firn.id.entity.PublicId;
import dev.firn.id.entity.internal.IdTypes;
import dev.firn.id.form.PublicIds;
import dev.firn.id.ledger.Ledger;
import dev.firn.id.ledger.MemoryLedger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

import org.springframework.boot.LazyInitializationBeanFactoryPostProcessor;
import org.springframework.boot.actuate.endpoint.SanitizableData;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.context.properties.source.ConfigurationPropertySources;
import org.springframework.boot.diagnostics.FailureAnalysis;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.core.env.StandardEnvironment;
import org.springframework.core.env.SystemEnvironmentPropertySource;
import org.springframework.mock.env.MockEnvironment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

/** The consumer project has the rest: JSON, URLs and endpoints on each Boot line. */
@ExtendWith(OutputCaptureExtension.class)
class KeyTests {

	private static final String KEY = "AAECAwQFBgcICQoLDA0ODw==";

	private static final String OLDER = "AAECAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGxwdHh8=";

	private static final String START_OF_BOTH = "AAECAwQF";

	private static final long NUMBER = 8388636672L;

	private final ApplicationContextRunner withoutTypes = new ApplicationContextRunner()
		.withConfiguration(AutoConfigurations.of(FirnAutoConfiguration.class, FirnFormAutoConfiguration.class))
		.withBean(Ledger.class, MemoryLedger::new);

	private final ApplicationContextRunner runner = this.withoutTypes.withBean(IdTypes.class,
			() -> new IdTypes(OrderId.class));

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
				assertThat(codec.encode("ord", NUMBER)).isEqualTo("ord_4wj80w9t6jter3hq612aredpkh");
				assertThat(codec.decode("ord", "ord_1fgjramkc2zekw032vzwtzb1mr")).isEqualTo(NUMBER);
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
		this.withoutTypes.withBean(IdTypes.class, () -> new IdTypes(EventId.class)).run((context) -> {
			assertThat(context).doesNotHaveBean(PublicIds.class);
			assertThat(context.getBean(IdForms.class).print(new EventId(NUMBER))).isEqualTo("evt_0000007t00w00");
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
				.isEqualTo(own.encode("ord", 1)));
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
		PublicIds codec = new PublicIds(new byte[16]);
		assertThatExceptionOfType(InvalidIdException.class)
			.isThrownBy(() -> new IdForms(new IdTypes(), () -> codec).parse(OrderId.class, codec.encode("ord", 13)))
			.withMessageNotContaining("13");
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

	@PublicId("ord")
	record OrderId(long value) implements TypedId {

		OrderId {
			if (value == 13) {
				throw new IllegalArgumentException(value + " is unlucky");
			}
		}

	}

	@PublicId(value = "evt", hidden = false)
	record EventId(long value) implements TypedId {
	}

}
