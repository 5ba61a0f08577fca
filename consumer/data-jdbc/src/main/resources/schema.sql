create table book (id bigint primary key, title varchar, number bigint, trace uuid);
create table member (id bigint primary key, sponsor bigint references member);
