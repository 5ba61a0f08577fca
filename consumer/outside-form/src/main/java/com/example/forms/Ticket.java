package com.example.forms;

import java.util.List;

import dev.firn.id.entity.SnowflakeId;
import dev.firn.id.entity.SnowflakeRef;
import jakarta.persistence.ElementCollection;
import jakarta.persistence.Embeddable;
import jakarta.persistence.Entity;
import jakarta.persistence.FetchType;
import jakarta.persistence.Id;

@Entity
public class Ticket {

	@Id
	@SnowflakeId
	public Long id;

	@SnowflakeRef
	public Long buyerId;

	@SnowflakeRef
	@ElementCollection(fetch = FetchType.EAGER)
	public List<Long> related;

	public Seat seat;

	public Long cents;

	@Embeddable
	public record Seat(@SnowflakeRef Long venueId, Long place) {
	}

}
