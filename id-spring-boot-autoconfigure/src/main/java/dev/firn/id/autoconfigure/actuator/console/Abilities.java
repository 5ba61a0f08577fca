package dev.firn.id.autoconfigure.actuator.console;

import java.util.Map;

import org.jspecify.annotations.Nullable;

import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.actuate.endpoint.Access;
import org.springframework.boot.actuate.endpoint.EndpointAccessResolver;
import org.springframework.boot.actuate.endpoint.EndpointId;
import org.springframework.boot.actuate.endpoint.web.PathMappedEndpoints;

/**
 * Tells the page what it may offer beyond looking. This guards nothing: Boot leaves out
 * the write operation by itself.
 *
 * @param access decides whether hidden ids are decoded
 * @param paths looked up late, since it is made from the endpoints
 * @param idApi the HTTP API, if that is on the console's port
 */
record Abilities(EndpointAccessResolver access, ObjectProvider<PathMappedEndpoints> paths, @Nullable ApiPath idApi) {

	Map<String, Object> describe() {
		EndpointId id = EndpointId.of(ConsoleEndpoint.ID);
		boolean reveals = this.access.accessFor(id, Access.READ_ONLY) == Access.UNRESTRICTED;
		return (this.idApi == null) ? Map.of("reveals", reveals) : Map.of("reveals", reveals, "idApi",
				Map.of("path", this.idApi.path(), "consolePath", this.paths.getObject().getPath(id)));
	}

	record ApiPath(String path) {
	}

}
