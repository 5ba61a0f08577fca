package dev.firn.id.autoconfigure.console;

import dev.firn.id.autoconfigure.FirnActuatorAutoConfiguration;
import dev.firn.id.autoconfigure.internal.health.NodeHealth;
import dev.firn.id.block.BlockCounters;
import dev.firn.id.form.PublicIds;
import org.jspecify.annotations.Nullable;

import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.actuate.autoconfigure.endpoint.condition.ConditionalOnAvailableEndpoint;
import org.springframework.boot.actuate.autoconfigure.endpoint.expose.EndpointExposure;
import org.springframework.boot.actuate.autoconfigure.web.server.ManagementPortType;
import org.springframework.boot.actuate.endpoint.EndpointAccessResolver;
import org.springframework.boot.actuate.endpoint.web.PathMappedEndpoints;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.ImportRuntimeHints;
import org.springframework.core.env.Environment;

/** The {@code firnconsole} endpoint. Nothing of it runs until it is exposed. */
@AutoConfiguration(after = FirnActuatorAutoConfiguration.class)
@ConditionalOnWebApplication
@ConditionalOnClass(ConditionalOnAvailableEndpoint.class)
@ConditionalOnBean(NodeHealth.class)
@ConditionalOnAvailableEndpoint(endpoint = ConsoleEndpoint.class, exposure = EndpointExposure.WEB)
@ImportRuntimeHints(PageFiles.Hints.class)
final class FirnConsoleAutoConfiguration {

	private static final String ID_API = "#{containsObject('firnIdApi') ? @firnIdApi.basePath() : null}";

	@Bean
	NodeView firnConsoleNode(NodeHealth health, ObjectProvider<BlockCounters> counters) {
		return new NodeView(health, counters);
	}

	@Bean
	Watch firnConsoleWatch(NodeView node) {
		return new Watch(node::findings, System::nanoTime);
	}

	@Bean
	Abilities firnConsoleAbilities(EndpointAccessResolver access, ObjectProvider<PathMappedEndpoints> paths,
			Environment environment, @Value(ID_API) @Nullable String idApi) {
		return new Abilities(access, paths,
				(ManagementPortType.get(environment) == ManagementPortType.SAME) ? idApi : null);
	}

	@Bean
	ConsoleEndpoint firnConsoleEndpoint(NodeView node, Watch watch, Abilities abilities,
			ObjectProvider<PublicIds> publicIds) {
		return new ConsoleEndpoint(node, watch, abilities, publicIds);
	}

	@Bean
	@ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.SERVLET)
	@ConditionalOnClass(name = "org.springframework.security.web.csrf.CsrfToken")
	ServletCsrfExtension firnConsoleServletCsrf(ConsoleEndpoint console) {
		return new ServletCsrfExtension(console);
	}

	@Bean
	@ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.REACTIVE)
	@ConditionalOnClass(name = "org.springframework.security.web.server.csrf.CsrfToken")
	ReactiveCsrfExtension firnConsoleReactiveCsrf(ConsoleEndpoint console) {
		return new ReactiveCsrfExtension(console);
	}

}
