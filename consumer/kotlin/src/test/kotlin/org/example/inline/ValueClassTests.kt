// Outside the application's packages, where this type would stop every test's start.
package org.example.inline

import dev.firn.id.StartRefusedException
import dev.firn.id.TypedId
import dev.firn.id.autoconfigure.typed.FirnTypedIdAutoConfiguration
import org.assertj.core.api.Assertions.assertThat
import org.junit.jupiter.api.Test
import org.springframework.boot.autoconfigure.AutoConfigurationPackage
import org.springframework.boot.autoconfigure.AutoConfigurations
import org.springframework.boot.test.context.runner.ApplicationContextRunner

@JvmInline
value class TagId(val value: Long) : TypedId {
	override fun value() = value
}

class ValueClassTests {

	@Test
	fun `a value class as a typed id stops start-up with the remedy`() {
		ApplicationContextRunner().withUserConfiguration(Application::class.java)
			.withConfiguration(AutoConfigurations.of(FirnTypedIdAutoConfiguration::class.java))
			.run { context ->
				assertThat(context.startupFailure).hasRootCauseInstanceOf(StartRefusedException::class.java)
					.hasStackTraceContaining("is a value class")
					.hasStackTraceContaining("data class TagId(val value: Long) : TypedId")
			}
	}

	@AutoConfigurationPackage
	class Application

}
